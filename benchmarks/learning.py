"""Learn every applicable model from subject-verb-object triples, and score each on judgements.

    python benchmarks/learning.py DATA_DIRECTORY

The directory has svo-triples/ and judgements/. Settings are chosen by the accuracy of a model,
learnt from 250,000 triples, on 50,000 others: at ranking each above a corrupted copy, or at finding
the words that can substitute for each other. The judgements are not used to choose settings. The
models are then learnt again from all 300,000.
"""

import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise, product, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wirework as ww
from wirework import learn
from wirework.learn.words import tag_verb

N = ww.Ty("N")
DATASETS = frozendict(GS2011="GS2011-mean.txt", KS2014="KS2014-mean.txt", RELPRON="relpron.dev")
RECIPES = "relational", "copy-subject", "copy-object"


class SvdSettings(NamedTuple):
    roles: bool
    smoothing: float
    dim: int
    power: float

    def limit_dimension(self, max_dim):
        return self._replace(dim=min(self.dim, max_dim))


class SkipgramSettings(NamedTuple):
    dim: int
    rate: float
    epochs: int


class TensorSettings(NamedTuple):
    rate: float
    epochs: int


class MixSettings(NamedTuple):
    """`svd_share` is the SVD vector's share of the squared length."""

    svd_share: float
    is_centred: bool


class Settings(NamedTuple):
    svd_vectors: SvdSettings
    svd_tensors: SvdSettings
    skipgram_vectors: SkipgramSettings
    joined_svd: SvdSettings
    joined_skipgram: SkipgramSettings
    mix: MixSettings
    skipgram_tensors: TensorSettings


def build_grid(settings_type, *axes):
    return list(starmap(settings_type, product(*axes)))


SVD_GRID = build_grid(SvdSettings, (False, True), (1, 0.75), (50, 100, 200, 400), (0, 0.5, 1))
SKIPGRAM_GRID = build_grid(SkipgramSettings, (50, 100), (0.05, 0.1, 0.2), (5, 15))
TENSOR_GRID = build_grid(TensorSettings, (0.01, 0.05, 0.2), (1, 4))
MIX_GRID = build_grid(MixSettings, (0, 0.25, 0.5, 0.75, 1), (False, True))


def read_triples(directory, name):
    nouns, verbs = (
        [line[2:-3] for line in (directory / f"svo-{kind}.lst").read_text("utf-8").splitlines()]
        for kind in ("nouns", "verbs")
    )
    rows = np.loadtxt(directory / f"svo_data_{name}.dat", int) - 1
    return [(nouns[subject], verbs[verb], nouns[obj]) for subject, verb, obj in rows]


def to_sentences(triples):
    return [(subject, tag_verb(verb), obj) for subject, verb, obj in triples]


class PlausibilityTask:
    """Held-out triples, each followed by a copy with a verb that is drawn by frequency."""

    def __init__(self, held_out, vocabulary, verbs):
        known_triples = [
            (subject, verb, obj)
            for subject, verb, obj in held_out
            if subject in vocabulary and obj in vocabulary and verb in verbs
        ]
        random_verbs = np.random.default_rng(0).permutation([verb for _, verb, _ in known_triples])
        self.triples = []
        for (subject, verb, obj), random_verb in zip(known_triples, random_verbs):
            if random_verb != verb:
                self.triples += (subject, verb, obj), (subject, random_verb, obj)

    def score_vectors(self, space):
        def compute_plausibility(verb, subjects, objects):
            return (subjects + objects) @ space[tag_verb(verb)]

        return self._compute_accuracy(space, compute_plausibility)

    def score_matrices(self, space, tensors):
        def compute_plausibility(verb, subjects, objects):
            matrix = tensors[ww.Word(verb, N @ N)]
            return ((subjects @ matrix) * objects).sum(1) / (np.linalg.norm(matrix) or 1)

        return self._compute_accuracy(space, compute_plausibility)

    def _compute_accuracy(self, space, compute_plausibility):
        """`compute_plausibility(verb, subjects, objects)` scores rows of vectors for one verb."""
        indices_by_verb = defaultdict(list)
        for index, (_, verb, _) in enumerate(self.triples):
            indices_by_verb[verb].append(index)
        scores = np.empty(len(self.triples))
        for verb, indices in indices_by_verb.items():
            subjects, _, objects = zip(*(self.triples[index] for index in indices))
            scores[indices] = compute_plausibility(
                verb, *map(space.get_vectors, (subjects, objects))
            )
        return float(np.mean(scores[::2] > scores[1::2]))


class SubstitutionTask:
    """Pairs of words that have the same role in held-out triples which are otherwise equal.

    Each word should be nearer its substitute than a distractor: another pair's, in the same role.
    """

    def __init__(self, held_out, vocabulary):
        rows = [row for row in to_sentences(held_out) if all(word in vocabulary for word in row)]
        self.questions_by_role = []
        for role in range(3):
            fillers = defaultdict(list)
            for row in rows:
                fillers[row[:role] + row[role + 1 :]].append(row[role])
            words, substitutes = zip(*(pair for x in fillers.values() for pair in pairwise(x)))
            distractors = np.random.default_rng(0).permutation(substitutes).tolist()
            self.questions_by_role.append((words, substitutes, distractors))

    def score_vectors(self, space):
        accuracies = []
        for questions in self.questions_by_role:
            words, substitutes, distractors = map(space.get_vectors, questions)
            accuracies.append(((words * (substitutes - distractors)).sum(1) > 0).mean())
        return np.mean(accuracies)


def learn_svd_space(triples, settings):
    counts = learn.triple_counts(triples, settings.roles)
    weighted_counts = counts.weighted("ppmi", settings.smoothing)
    return weighted_counts.svd(settings.dim, settings.power).normalised()


def learn_skipgram_space(triples, settings):
    return learn.skipgram_words(to_sentences(triples), window=2, **settings._asdict()).normalised()


def concatenate_spaces(svd_space, skipgram_space, mix):
    """Each word's two vectors, normalised and concatenated."""
    words, blocks = svd_space.words, []
    matrices = svd_space.vectors, skipgram_space.get_vectors(words)
    for matrix, share in zip(matrices, (mix.svd_share, 1 - mix.svd_share)):
        space = learn.Space(words, matrix - mix.is_centred * matrix.mean(0))
        blocks.append(space.normalised().vectors * share**0.5)
    return learn.Space(words, np.hstack(blocks))


def select_best(label, grid, compute_accuracy):
    accuracies = {settings: compute_accuracy(settings) for settings in grid}
    best = max(accuracies, key=accuracies.get)
    summary = f"held-out accuracy {accuracies[best]:.3f} of {len(grid)} tried"
    print(f"{label}: {best}, {summary}", file=sys.stderr)
    return best


class SettingsSearch:
    """Grid searches on `held_out`, which share the spaces that are learnt from `training`."""

    def __init__(self, training, held_out):
        self.counts = {roles: learn.triple_counts(training, roles) for roles in (False, True)}
        # A sixth of the verbs is enough to choose settings by.
        verbs = set(sorted({verb for _, verb, _ in training})[::6])
        self.verb_triples = [triple for triple in training if triple[1] in verbs]
        self.plausibility = PlausibilityTask(held_out, self.counts[False], verbs)
        self.substitution = SubstitutionTask(held_out, self.counts[False])
        self.skipgram_spaces = {x: learn_skipgram_space(training, x) for x in SKIPGRAM_GRID}
        self.compute_full_svd = cache(self._compute_full_svd)

    def _compute_full_svd(self, roles, smoothing):
        max_dim = max(settings.dim for settings in SVD_GRID)
        return self.counts[roles].weighted("ppmi", smoothing).svd(max_dim, power=1)

    def build_svd_space(self, settings):
        """The space for `settings`, by rescaling and truncating the full SVD."""
        space = self.compute_full_svd(settings.roles, settings.smoothing)
        singular_values = np.linalg.norm(space.vectors, axis=0)
        vectors = space.vectors * singular_values ** (settings.power - 1)
        return learn.Space(space.words, vectors[:, : settings.dim]).normalised()

    def select_svd(self, label, score_space):
        return select_best(label, SVD_GRID, lambda x: score_space(self.build_svd_space(x)))

    def select_skipgram(self, label, score_space):
        return select_best(label, SKIPGRAM_GRID, lambda x: score_space(self.skipgram_spaces[x]))

    def score_relational_verbs(self, nouns):
        return self.plausibility.score_matrices(nouns, learn.relational(self.verb_triples, nouns))

    def score_skipgram_verbs(self, nouns, settings):
        rows = [(verb, subject, obj) for subject, verb, obj in self.verb_triples]
        matrices = learn.skipgram_tensors(rows, nouns, [2], **settings._asdict())
        tensors = {ww.Word(verb, N @ N): matrix for verb, matrix in matrices.items()}
        return self.plausibility.score_matrices(nouns, tensors)

    def select_settings(self):
        score_plausibility = self.plausibility.score_vectors
        score_substitution = self.substitution.score_vectors
        svd_vectors = self.select_svd("SVD for vectors", score_plausibility)
        svd_tensors = self.select_svd("SVD for tensors", self.score_relational_verbs)
        skipgram_vectors = self.select_skipgram("skip-gram vectors", score_plausibility)
        joined_svd = self.select_svd("joined, SVD", score_substitution)
        joined_skipgram = self.select_skipgram("joined, skip-gram", score_substitution)
        spaces = self.build_svd_space(joined_svd), self.skipgram_spaces[joined_skipgram]
        mix = select_best(
            "joined", MIX_GRID, lambda x: score_substitution(concatenate_spaces(*spaces, x))
        )
        nouns = self.build_svd_space(svd_tensors.limit_dimension(100))
        tensors = select_best(
            "skip-gram tensors", TENSOR_GRID, lambda x: self.score_skipgram_verbs(nouns, x)
        )
        return Settings(
            svd_vectors, svd_tensors, skipgram_vectors, joined_svd, joined_skipgram, mix, tensors
        )


def generate_models(triples, settings, verbs):
    """Each model's name, its meanings, and the compositions to score it with."""
    vector_compositions = "add", "multiply"
    space = learn_svd_space(triples, settings.svd_vectors)
    yield "PPMI and SVD", space, (*vector_compositions, "convolve")
    space = learn_svd_space(triples, settings.svd_vectors._replace(dim=30))
    yield "PPMI and SVD to 30", space, ("roles",)
    space = learn.triple_counts(triples).weighted("ppmi", settings.svd_tensors.smoothing)
    yield "PPMI", space.normalised(), vector_compositions

    nouns = learn_svd_space(triples, settings.svd_tensors)
    yield "relational verbs", nouns.model(learn.relational(triples, nouns, verbs)), RECIPES
    yield "Kronecker verbs", nouns.model(learn.kronecker(nouns, verbs)), RECIPES
    core = learn.latent_core(triples, min(settings.svd_tensors.dim, 200), verbs)
    yield "NMF", learn.Space.from_model(core), vector_compositions
    yield "NMF and core", core, RECIPES

    space = learn_skipgram_space(triples, settings.skipgram_vectors)
    yield "skip-gram vectors", space, vector_compositions
    svd_space = learn_svd_space(triples, settings.joined_svd)
    space = learn_skipgram_space(triples, settings.joined_skipgram)
    yield "SVD and skip-gram joined", concatenate_spaces(svd_space, space, settings.mix), ("add",)

    nouns = learn_svd_space(triples, settings.svd_tensors.limit_dimension(100))
    verb_triples = [triple for triple in triples if triple[1] in verbs]
    tensors = learn.skipgram_verbs(verb_triples, nouns, **settings.skipgram_tensors._asdict())
    yield "skip-gram, two matrices", nouns.model(tensors), ("tensor",)
    factors = {ww.Word(word.name, N @ N): tensor.factors for word, tensor in tensors.items()}
    matrices = {word: subject_matrix for word, (subject_matrix, _) in factors.items()}
    yield "skip-gram, object predicted", nouns.model(matrices), ("copy-object",)
    matrices = {word: object_matrix.T for word, (_, object_matrix) in factors.items()}
    yield "skip-gram, subject predicted", nouns.model(matrices), ("copy-subject",)


def format_score(meanings, composition, dataset_name, items):
    if composition == "roles" and dataset_name == "RELPRON":
        return ""  # a clause and a term are then in different spaces
    result = learn.score(meanings, items, composition)
    value, low, high = next(iter(result.measures.values()))
    return f"{value:.2f} [{low:.2f}, {high:.2f}] {result.covered}/{result.total}"


def main(data_directory):
    training = read_triples(data_directory / "svo-triples", "test_250000")
    held_out = read_triples(data_directory / "svo-triples", "valid_50000")
    datasets = {
        name: learn.read_judgements(data_directory / "judgements" / file_name)
        for name, file_name in DATASETS.items()
    }
    verbs = {item.verb for item in datasets["RELPRON"]}
    for pair in datasets["GS2011"] + datasets["KS2014"]:
        verbs |= {pair.first[1], pair.second[1]}
    settings = SettingsSearch(training, held_out).select_settings()
    print(f"| words | composed by | {' | '.join(DATASETS)} |\n{'| --- ' * 5}|")
    for name, meanings, compositions in generate_models(training + held_out, settings, verbs):
        for composition in compositions:
            cells = [format_score(meanings, composition, *dataset) for dataset in datasets.items()]
            print(f"| {name} | {composition} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
