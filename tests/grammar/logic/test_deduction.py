"""Natural deduction trees."""

import wirework as ww


def test_a_deduction_numbers_what_it_discharges():
    (proof,) = ww.prove(r"a => b/(a\b)", "NL")
    assert str(proof.deduction).splitlines() == [
        "    x1 ⊢ a",
        r"    [x ⊢ a\b]1",
        r"  x1 x ⊢ b   [\E]",
        r"x1 ⊢ b/(a\b)   [/I]1",
    ]
    assert proof.linking == ((0, 3), (1, 2))
    assert ww.prove("a, b, c => a*(b*c)", "NL")[0].deduction.context == "x1 (x2 x3)"


def test_slash_introduction_discharges_a_hypothesis_at_the_right_edge():
    steps = [ww.parse("paper that Bob rejected immediately")[0].deduction]
    for step in steps:
        steps += step.premises
    ((premise,),) = [step.premises for step in steps if step.rule == "/I"]
    assert premise.rule == "perm"
    assert premise.context.split()[-1] in premise.hypotheses
