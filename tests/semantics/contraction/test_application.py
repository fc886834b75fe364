"""Words applied to their arguments, with and without a remainder to plan."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
lazy import torch

import wirework as ww
from support import a, b, is_close, needs
from wirework.semantics.contraction.plan import VectorProduct

DIMS = {"a": 3, "b": 4, "one": 1}


@st.composite
def draw_tree(draw):
    """A diagram, its words' arrays, and its value by einsum.

    Each word is joined to any axis of an earlier one. A few more indices then close loops or make
    spiders.
    """
    terms = [[0]]
    for index in range(1, draw(st.integers(1, 7))):
        parent = draw(st.sampled_from(terms))
        parent.insert(draw(st.integers(0, len(parent))), index)
        terms.append([index])
    indices = st.integers(0, len(terms) - 1)
    atoms = [draw(st.sampled_from(list(DIMS))) for _ in terms]
    output = draw(st.just([0]) | st.lists(indices, max_size=2, unique=True))
    for word, index in draw(st.lists(st.tuples(indices, indices), max_size=2)):
        terms[word].append(index)
    terms, rng = draw(st.permutations(terms)), np.random.default_rng(0)
    arrays = [rng.random([DIMS[atoms[index]] for index in term]) for term in terms]
    words = [
        ww.Word(f"w{number}", ww.Ty(*(atoms[i] for i in term))) for number, term in enumerate(terms)
    ]
    parts = [(word, [], term) for word, term in zip(words, terms)]
    parts.append((ww.Spider(1, 0, ww.Ty(atoms[0])), [0], []))  # in case index 0 has no other use
    diagram = ww.connect(*parts, outputs=output)
    value = np.einsum(*(part for pair in zip(arrays, terms) for part in pair), output)
    return diagram, dict(zip(words, arrays)), value


@given(draw_tree())
def test_trees_of_words_agree_with_einsum(tree):
    diagram, arrays, value = tree
    model = ww.Model(DIMS, arrays)
    assert is_close(model(diagram), value)
    assert is_close(list(model.map([diagram] * 2)), [value] * 2)


@needs("torch")
@given(draw_tree())
def test_torch_agrees_with_einsum_on_trees_of_words(tree):
    diagram, arrays, value = tree
    model = ww.Model(DIMS, {word: torch.tensor(array) for word, array in arrays.items()})
    assert is_close(model(diagram).numpy(), value)


VERB = ww.Word("verb", a @ b @ a)
SENTENCE = ww.connect(
    (ww.Word("x", a), "", "i"), (VERB, "", "i j k"), (ww.Word("y", a), "", "k"), outputs="j"
)


def test_a_sentence_needs_only_vector_products():
    model = ww.Model({a: 100, b: 7})
    assert [type(step) for step in model.prepare_diagram(SENTENCE)[0].steps] == [VectorProduct] * 2
    cost = model.cost(SENTENCE)
    assert (cost.operations, cost.peak_bytes) == (100 * 7 * 100 + 100 * 7, 8 * (100 * 7 + 7))


def test_a_word_too_large_to_apply_whole_is_sliced():
    unlimited = ww.Model.random(100)
    limited = ww.Model.random(100, arrays={VERB: unlimited(VERB)}, memory=70_000)
    assert limited.cost(SENTENCE).peak_bytes <= 70_000 < unlimited.cost(SENTENCE).peak_bytes
    words = ww.Word("x", a), VERB, ww.Word("y", a)
    assert is_close(limited(SENTENCE), np.einsum("i,ijk,k", *map(unlimited, words)))


def test_models_share_no_plan_across_dimensions():
    for dims in {a: 3, b: 4}, {a: 4, b: 3}, 3, 5:
        model = ww.Model.random(dims)
        arrays = [model(word) for word in (ww.Word("x", a), VERB, ww.Word("y", a))]
        assert is_close(model(SENTENCE), np.einsum("i,ijk,k", *arrays))
        assert (
            model.prepare_diagram(SENTENCE)[0].operation_count == arrays[1].size + arrays[1][0].size
        )
