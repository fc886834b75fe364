"""A deduction as LaTeX for the bussproofs package."""

from wirework.grammar.logic.deduction import Deduction
from wirework.render.deductions import list_steps, measure_rule, measure_sequent
from wirework.render.labels import measure_text
from wirework.render.style import Style

from .latex import format_label


def format_bussproofs(root: Deduction, style: Style) -> str:
    r"""A `prooftree`, which needs only `\usepackage{bussproofs}`."""
    lines = [r"\begin{prooftree}"]
    for step in list_steps(root):
        sequent = format_label(measure_sequent(step, style.font))
        if step.rule:
            rule = format_label(measure_rule(step, style.font))
            arity = "Binary" if len(step.premises) == 2 else "Unary"
            lines += [rf"\RightLabel{{\footnotesize {rule}}}", rf"\{arity}InfC{{{sequent}}}"]
        elif step.numbers:
            lines.append(rf"\AxiomC{{{sequent}}}")
        else:
            word = format_label(measure_text(step.context, style.font))
            lines.append(rf"\AxiomC{{{word}}}\UnaryInfC{{{sequent}}}")
    return "\n".join([*lines, r"\end{prooftree}", ""])
