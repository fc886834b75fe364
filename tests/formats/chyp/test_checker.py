"""`check_chyp` accepts valid proofs, and reports each error at its line."""

import re

import pytest

import wirework as ww
from support import expect_error

MONOID = """
gen m : 2 -> 1 "ffdddd"
gen u : 0 -> 1
rule assoc : m * id ; m = id * m ; m   # reassociates to the right
rule unitL : u * id ; m = id
rule unitR : id * u ; m = id
"""
VALID_THEORY = (
    MONOID
    + """
def twice = m * m ; m
let pad = u * id ; m
rewrite four : twice = m * m ; m by twice_def = id * id * m ; id * m ; m by rule(assoc)
rewrite back : id = pad by -unitL = pad ; id by refl()
rewrite tidy : id * u * u * id ; twice = m by simp(unitL, unitR)
rewrite perm : sw * id ; id * sw = sw[1, 2, 0]
show four
theorem first : pad ; pad = id proof apply simp(unitL) qed
lemma second : id * u ; m = pad
proof
  rewrite RHS = id by unitL
  apply rule(unitR)
qed
gen t : A^2 * B -> None
rewrite typed : sw[B * A^2] ; t = sw[B * A^2][1, 0] ; id[A^2] * id[B] ; t
"""
)


def check_source(tmp_path, text, **modules):
    """Check `text` as a file that can import each of `modules` by its name."""
    for name, source in {"main": text, **modules}.items():
        (tmp_path / f"{name}.chyp").write_bytes(source.encode())
    return ww.check_chyp(tmp_path / "main.chyp")


def test_a_file_with_every_statement_checks_and_replays(tmp_path):
    theory = check_source(tmp_path, "\ufeff" + VALID_THEORY.replace("\n", "\r\n"))
    assert theory.errors == []
    assert list(theory.proofs) == ["four", "back", "tidy", "perm", "first", "second", "typed"]
    for name, proof in theory.proofs.items():
        proof.replay()
        assert ww.equal(proof.result, theory.rules[name].rhs)
    assert "assoc" in ww.draw(theory.proofs).svg()


@pytest.mark.parametrize(
    "old, new, expected_error",
    [
        ("rule(assoc)", "rule(-assoc)", "line 10: no use of -assoc"),
        ("by -unitL", "by -unitR", "line 11: no use of -unitR"),
        ("by twice_def", "", "line 10: this term is not the one before"),
        ("simp(unitL, unitR)", "simp(+nodefs, unitL, unitR)", "line 12: .*by simp"),
        ("sw[1, 2, 0]", "sw[2, 0, 1]", "line 13"),
        ("sw[1, 2, 0]", "sw[1, 1, 0]", "line 13: .*not a permutation"),
        ("show four", "show for", "line 14: no rule is called for .*'four'"),
        ("proof apply simp(unitL) qed", "", "line 15: first is not proved: it has no proof"),
        ("  apply rule(unitR)\n", "", "line 19: second is not proved"),
        ("= pad by -unitL", "= ? by -unitL", "line 11: the hole"),
        ("apply simp(unitL)", "apply auto()", "line 15: unsupported: the tactic auto"),
        (
            "rule unitR : id * u ; m =",
            "rule unitR : id * u ; m <=",
            "line 6: unsupported: the one-way",
        ),
        ("A^2 * B -> None", "A^n * B -> None", "line 21: unsupported"),
        ("A^2 * B -> None", "A^² * B -> None", "line 21: unsupported"),
        ("simp(unitL)", "simp(unitL, +fast)", r"line 15: unsupported: the flag \+fast"),
        ("rule(assoc)", "rule(assoc, unitL)", "line 10: rule takes one rule"),
        ("refl()", "refl(unitL)", "line 11: refl takes no argument"),
        ("apply rule(unitR)", "apply rule(assoc)", "line 19: assoc does not match the left side"),
        ("rewrite perm", "rewrite -perm", "line 13: unsupported: rewrite -NAME"),
        ("let pad", "let twice", "line 9: twice is defined already"),
        ("= m by simp", "= m ; m by simp", "line 12: cannot compose"),
    ],
)
def test_an_error_is_reported_at_its_line(tmp_path, old, new, expected_error):
    theory = check_source(tmp_path, VALID_THEORY.replace(old, new))
    assert not theory
    assert re.search(expected_error, theory.errors[0])


def test_a_step_that_is_not_convex_is_rejected(tmp_path):
    text = "gen f : 1 -> 1 gen g : 1 -> 1 rule r : f * g = g * f \n rewrite x : f ; g = g ; f by r"
    assert "line 2: no use of r" in check_source(tmp_path, text).errors[0]


def test_imports_qualify_names_and_report_cycles_and_missing_files(tmp_path):
    text = """
    gen p : 2 -> 1
    import monoid as A(m = sw ; p)
    import monoid
    rewrite x : id * A.u ; p = id by A.unitL
    rewrite y : u * id ; m = id by unitL
    """
    assert check_source(tmp_path, text, monoid=MONOID).errors == []
    assert "imports itself" in check_source(tmp_path, "import other", other="import main").errors[0]
    assert "cannot read" in check_source(tmp_path, "import missing").errors[0]
    with expect_error("line 2, column 9"):
        check_source(tmp_path, "\ngen f : -> 1")


def test_imports_may_nest_50_deep(tmp_path):
    modules = {f"level{depth}": f"import level{depth + 1}" for depth in range(1, 51)}
    assert check_source(tmp_path, "import level1", **modules | {"level50": ""}).errors == []
    assert "nest 50 deep" in check_source(tmp_path, "import level1", **modules).errors[0]


FLIP = "gen flip : 1 -> 1\nrule undo : flip ; flip = id\n"
TEA = """
gen heat : Tea -> Tea
gen pour : Tea * Cup -> Cup
gen lay : None -> Cup * Tea
gen full : None -> Cup
rule cool : heat * id[Cup] ; pour = pour
rule serve : lay ; sw[Cup * Tea] ; pour = full
"""
BITS = """
gen pair : None -> Bit^2
gen one : None -> Bit
rule halves : pair ; rd[Bit][2 to 1, 1] = one * one
"""


@pytest.mark.parametrize(
    "text",
    [
        FLIP + "lemma claim : flip ; flip ; flip = flip proof rewrite LHS = RHS by undo qed",
        FLIP + "lemma claim : flip = flip ; flip ; flip proof rewrite RHS = LHS by undo qed",
        FLIP + "rewrite claim : flip ; flip ; flip = flip by simp(undo, +nobound)",
        FLIP + "rewrite claim : flip ; id = flip by rule(refl)",
        "import empty\nimport comment\n" + FLIP + "rewrite claim : flip ; flip = id by undo",
        TEA + "rewrite claim : heat * id ; pour = pour by cool",
        TEA + "rewrite claim : lay ; sw ; pour = full by serve",
        BITS + "rewrite claim : one * (pair ; rd[Bit][2 to 1, 1]) = one * one * one by halves",
    ],
    ids=["RHS", "LHS", "nobound", "refl", "empty import", "typed id", "typed sw", "rd"],
)
def test_the_abbreviated_forms_are_accepted(tmp_path, text):
    theory = check_source(tmp_path, text, empty="", comment="# only a comment\n")
    assert theory.errors == []
    assert ww.equal(theory.proofs["claim"].result, theory.rules["claim"].rhs)


def test_a_proof_that_cites_a_false_lemma_is_not_listed(tmp_path):
    claims = "rewrite false : flip = id by undo\nrewrite claim : flip ; flip = flip by false"
    theory = check_source(tmp_path, FLIP + claims)
    assert (bool(theory), theory.proofs) == (False, {})
