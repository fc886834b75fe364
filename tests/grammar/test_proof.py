"""Proofs built by hand satisfy the laws of a residuated category."""

from hypothesis import given
from hypothesis import strategies as st

import wirework as ww
from support import expect_error
from wirework.verify.strategies import formulas


@st.composite
def draw_arrows(draw, source=None, depth=2):
    """Arrows built by hand from `source`, with cuts in them."""
    source = source or draw(formulas("pq"))
    identity, other = ww.Proof.identity(source), ww.Proof.identity(draw(formulas("pq", 2)))
    options = [identity, ww.Proof.identity(f"({source})*({other.goal})").curry()]
    options.append(ww.Proof.identity(f"({other.goal})/({source})").uncurry().curry(left=True))
    if depth and source.op == "*":
        options.append(
            draw(draw_arrows(source.left, depth - 1)) * draw(draw_arrows(source.right, depth - 1))
        )
        options.append(options[-1].curry(left=draw(st.booleans())).uncurry())
    if depth and source.op == "/":
        options.append(draw(draw_arrows(source.left, depth - 1)) / ww.Proof.identity(source.right))
        options.append(identity.uncurry().curry())
    if depth and source.op == "\\":
        options.append(
            ww.Proof.identity(source.left).under(draw(draw_arrows(source.right, depth - 1)))
        )
    arrow = draw(st.sampled_from(options))
    return arrow >> draw(draw_arrows(arrow.term.type, depth - 1)) if depth else arrow


def have_same_normal_form(left, right):
    return ww.normalize(left.net) == ww.normalize(right.net)


@given(draw_arrows())
def test_cut_elimination_agrees_with_beta_eta_reduction(arrow):
    assert ww.check_net(arrow.net, "NL")
    assert have_same_normal_form(arrow, arrow.normalize())
    assert "beta cut" not in {step.rule for step in ww.derive(arrow.normalize().net)}
    assert arrow.linking in {proof.linking for proof in ww.prove(str(arrow), "NL")}


@given(draw_arrows(depth=1), draw_arrows(depth=1), st.data())
def test_the_product_is_a_bifunctor(f, g, data):
    h, k = (data.draw(draw_arrows(arrow.term.type, 1)) for arrow in (f, g))
    assert have_same_normal_form((g * f) >> (k * h), (g >> k) * (f >> h))
    assert have_same_normal_form(
        ww.Proof.identity("p") * ww.Proof.identity("q"), ww.Proof.identity("p*q")
    )


@given(draw_arrows(depth=1), draw_arrows(depth=1), st.data())
def test_residuation_is_natural(f, g, data):
    k = ww.Proof.identity(f"({f.goal})*({g.goal})").curry(left=True)
    h = data.draw(draw_arrows(k.term.type.result, 1))
    assert have_same_normal_form((f * g) >> k.uncurry() >> h, (g >> k >> f.under(h)).uncurry())


def test_composing_makes_a_cut_that_normalising_removes():
    proof_with_cut = ww.Proof.identity("a*b").curry().uncurry()
    assert "beta cut" in [step.rule for step in ww.derive(proof_with_cut.net)]
    assert ww.normalize(proof_with_cut.net) == ww.Id(ww.formula("a*b"))
    assert str(proof_with_cut.normalize().term) == "x"
    with expect_error("cannot compose"):
        proof_with_cut >> ww.Proof.identity("a")
