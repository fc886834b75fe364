"""The tiny corpus that ships for examples."""

from pathlib import Path


def sample(name: str) -> Path:
    """The path of the sample file `name`: "text", "trees", "triples" or "pairs"."""
    return Path(__file__).with_name("tiny.conllu" if name == "trees" else f"tiny-{name}.txt")
