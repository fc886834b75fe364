"""Word vectors and tensors from corpora, and their scores on human judgements."""

from .arrays import similarity
from .composition import Roles, WeightedSum, compose
from .counting.paths import path_counts, preferences
from .counting.triples import triple_counts
from .counting.windows import window_counts
from .plotting import plot
from .readers.corpora import join_phrases, read_sentences, read_triples
from .readers.judgements import read_judgements
from .readers.trees import read_trees
from .readers.vectors import read_vectors, write_vectors
from .samples import sample
from .scoring.scores import score
from .skipgram.models import skipgram_dependencies, skipgram_tensors, skipgram_verbs, skipgram_words
from .skipgram.training import train
from .space import Space
from .subspaces import Subspace, negate
from .tensors import kronecker, latent_core, regression, relational

__all__ = [
    "Roles", "Space", "Subspace", "WeightedSum", "compose", "join_phrases", "kronecker",
    "latent_core", "negate", "path_counts", "plot", "preferences", "read_judgements",
    "read_sentences", "read_trees", "read_triples", "read_vectors", "regression", "relational",
    "sample", "score", "similarity", "skipgram_dependencies", "skipgram_tensors", "skipgram_verbs",
    "skipgram_words", "train", "triple_counts", "window_counts", "write_vectors",
]  # fmt: skip
