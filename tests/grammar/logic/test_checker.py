"""The proof net checker gives the reason that a diagram is not a net."""

import pytest

import wirework as ww


@pytest.mark.parametrize(
    "net, why",
    [
        (ww.Swap(*ww.Ty("a", "b")) >> ww.Construct("b*a"), "out of order"),
        (ww.Cap(ww.Ty("a").r, ww.Ty("a")) >> ww.Construct(r"a\a"), "no premises"),
        (ww.Destruct("a*a") >> ww.Swap(*ww.Ty("a", "a")) >> ww.Construct("a*a"), "never come"),
        (ww.Ty("a") @ ww.Spider(0, 0, ww.Ty("a")), "not a link"),
        (ww.Ty("b") @ (ww.Destruct("a*a") >> ww.Construct("a*a")).trace(), "a cycle"),
        (ww.Destruct("a*b"), "one conclusion"),
    ],
)
def test_an_invalid_net_is_rejected_with_the_reason(net, why):
    verdict = ww.check_net(net)
    assert not verdict
    assert why in verdict.why


def test_the_order_of_words_is_that_of_their_positions_and_not_of_the_nodes():
    np, s, verb_type = ww.Ty("np"), ww.Ty("s"), ww.formula(r"np\s")
    application = np @ ww.Destruct(verb_type) >> ww.Cup(np, np.r) @ s
    assert ww.check_net(
        ww.Word("v", verb_type, 1) >> ww.Word("x", np, 0) @ verb_type >> application
    )
    assert not ww.check_net(ww.Word("x", np, 1) @ ww.Word("v", verb_type, 0) >> application)
