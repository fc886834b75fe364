"""A factored word has the value of its dense array, which is never built."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wirework as ww
from support import MODEL, a, b, is_close, measure_peak_memory, needs
from wirework.verify import reference
from wirework.verify.strategies import diagrams

FEW_EXAMPLES = settings(max_examples=30)


def build_factored_forms(rng):
    normal = rng.standard_normal
    cp = [normal((3, 5)), normal((4, 5)), normal((3, 5))]
    weights, core = normal(5), normal((5, 5, 5))
    cores = [normal((1, 3, 2)), normal((2, 4, 5)), normal((5, 3, 1))]
    subject, obj = normal((3, 4)), normal((3, 4))
    return [
        (ww.CP(cp, weights), np.einsum("ir,jr,kr,r->ijk", *cp, weights)),
        (ww.Tucker(core, cp), np.einsum("pqr,ip,jq,kr->ijk", core, *cp)),
        (ww.TensorTrain(cores), np.einsum("aib,bjc,cka->ijk", *cores)),
        (ww.TwoMatrices(subject, obj), np.einsum("ij,kj->ijk", subject, obj)),
    ]


@FEW_EXAMPLES
@given(st.integers(0, 3), st.booleans(), st.data())
def test_each_factored_form_is_its_dense_array(form, is_dagger, data):
    factored, dense = build_factored_forms(np.random.default_rng(form))[form]
    verb = ww.Box("verb", a, ww.formula("b/a"))
    start = verb.dagger() if is_dagger else verb
    diagram = start >> data.draw(diagrams(start.cod, max_axes=3, max_moves=5))
    expected = reference(diagram, ww.Model.random(MODEL.dims, arrays={verb: dense}))
    model = ww.Model.random(MODEL.dims, arrays={verb: factored})
    assert is_close(model(diagram), expected)
    assert is_close(next(model.map([diagram])), expected)


@needs("tensorly")
@pytest.mark.parametrize("form", [ww.CP, ww.Tucker, ww.TensorTrain])
def test_fitting_recovers_a_planted_tensor(form):
    planted = np.einsum("ir,jr,kr->ijk", *np.random.default_rng(0).standard_normal((3, 6, 2)))
    value = ww.Model(6, {"v": form.fit(planted, 2)})(ww.Word("v", a @ a @ a))
    assert np.allclose(value, planted, atol=1e-3)


def test_a_factored_ditransitive_verb_at_dimension_300():
    rng = np.random.default_rng(0)
    factors = list(rng.standard_normal((4, 300, 100)))
    x, y, z = rng.standard_normal((3, 300))
    words = ww.Word("x", a) @ ww.Word("gives", a.r @ b @ a.l @ a.l) @ ww.Word("y", a)
    sentence = words @ ww.Word("z", a) >> ww.Cup(a, a.r) @ b @ ww.Cup(a.l @ a.l, a @ a)
    model = ww.Model(300, {"x": x, "y": y, "z": z, "gives": ww.CP(factors)})
    value, peak = measure_peak_memory(lambda: model(sentence))
    assert is_close(value, factors[1] @ ((x @ factors[0]) * (z @ factors[2]) * (y @ factors[3])))
    assert peak < 5_000_000
    assert "65 GB" in str(model.cost(sentence))
