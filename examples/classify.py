"""Train word tensors with torch to classify sentences, on the MC and RP sets of Lorenz et al.

    python examples/classify.py DATA_DIRECTORY

The directory has files such as mc_train_data.txt. Each line has a label, 0 or 1, and a sentence.
The model is that of lambeq's tutorial. Both spaces have dimension 2, a verb is two matrices, and
the training is AdamW at 0.03 in batches of 30. Restarts are chosen without the test set.
"""

import sys
from pathlib import Path

import torch

import wirework as ww

N, S = ww.Ty("N"), ww.Ty("S")
BATCH_SIZE = 30
NOUN, ADJECTIVE, VERB = "n", "n/n", r"(n\s)/n"
# Every other word but "that" is a noun.
ADJECTIVES = "skillful tasty useful"
VERBS = """
achieve allow attack attract bakes build carry contain control cooks cross debugs destroy discover
enter establish face feature fill haul have hit hold house include increase join keep leave lose
love offer own play prepares publish pull raise reflect remove replace represent require runs sell
serve share show strike study submit support take teach transport use visit wear win
"""
WORD_TYPES = dict.fromkeys(ADJECTIVES.split(), ADJECTIVE) | dict.fromkeys(VERBS.split(), VERB)


class Task:
    """`parts` has the diagrams and the labels of each of train, dev and test."""

    def __init__(self, data_directory, name):
        files = {
            part: data_directory / f"{name}_{part}_data.txt" for part in ("train", "dev", "test")
        }
        rows = {
            part: [line.rstrip(" .").split() for line in path.read_text("utf-8").splitlines()]
            for part, path in files.items()
            if path.exists()
        }
        words = [word for part_rows in rows.values() for row in part_rows for word in row[1:]]
        self.word_types = {word: WORD_TYPES.get(word, NOUN) for word in words if word != "that"}
        lexicon = ww.Lexicon(r"that : (n\n)/(n\s) | (n\n)/(s/n) = relative", {"n": N, "s": S})
        for word, type in self.word_types.items():
            lexicon.add(word, type)
        self.parts = {
            part: (
                [ww.normalize(ww.parse(words, lexicon)[0].diagram) for _, *words in part_rows],
                torch.tensor([int(row[0]) for row in part_rows]),
            )
            for part, part_rows in rows.items()
        }


class Learner:
    """A table of arrays for each type of word, and their optimiser."""

    def __init__(self, task, seed):
        torch.manual_seed(seed)
        self.task = task
        shapes = {NOUN: (2,), ADJECTIVE: (2, 2), VERB: (2, 2, 2)}
        self.words = {
            word_type: [word for word in task.word_types if task.word_types[word] == word_type]
            for word_type in shapes
        }
        # All words start near one array, so that a word absent from training favours neither label.
        self.tables = {
            word_type: (
                0.6 + 0.2 * torch.randn(len(self.words[word_type]), *shape)
            ).requires_grad_()
            for word_type, shape in shapes.items()
        }
        self.optimiser = torch.optim.AdamW(self.tables.values(), 3e-2, fused=True)

    def evaluate_diagrams(self, diagrams):
        subject, obj = self.tables[VERB].unbind(1)
        tables = self.tables | {VERB: torch.einsum("vij,vkj->vijk", subject, obj)}
        arrays = {
            word: array
            for word_type, table in tables.items()
            for word, array in zip(self.words[word_type], table)
        }
        return torch.stack(list(ww.Model(2, arrays).map(diagrams)))

    def compute_loss(self, diagrams, labels):
        values = self.evaluate_diagrams(diagrams)
        return torch.nn.functional.binary_cross_entropy_with_logits(values, torch.eye(2)[labels])

    def train_epoch(self):
        """Train on each batch once, and return the last loss."""
        diagrams, labels = self.task.parts["train"]
        for start in range(0, len(diagrams), BATCH_SIZE):
            self.optimiser.zero_grad()
            batch = slice(start, start + BATCH_SIZE)
            loss = self.compute_loss(diagrams[batch], labels[batch])
            loss.backward()
            self.optimiser.step()
        return loss.item()

    def compute_accuracy(self, part):
        diagrams, labels = self.task.parts[part]
        return (self.evaluate_diagrams(diagrams).argmax(1) == labels).float().mean().item()


def main(data_directory, restart_count=10, epoch_count=60):
    for name in "mc", "rp":
        task = Task(Path(data_directory), name)
        learners = [Learner(task, seed) for seed in range(restart_count)]
        for learner in learners:
            for _ in range(epoch_count):
                learner.train_epoch()
        validation_set = task.parts.get("dev", task.parts["train"])
        best_learner = min(
            learners, key=lambda learner: learner.compute_loss(*validation_set).item()
        )
        mean_accuracy = (
            sum(learner.compute_accuracy("test") for learner in learners) / restart_count
        )
        print(
            f"{name}: test accuracy {best_learner.compute_accuracy('test'):.1%}; "
            f"mean of {restart_count} restarts {mean_accuracy:.1%}"
        )


if __name__ == "__main__":
    main(sys.argv[1])
