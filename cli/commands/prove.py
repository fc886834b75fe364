"""`wirework prove`."""

from typing import Annotated

import typer

from wirework.cli.files import check_output_paths, write_proof
from wirework.cli.options import AsJson, Budget, FigureFile, ProofFile, ReadingNumber
from wirework.cli.reporting import print_report
from wirework.grammar import NoProof, prove
from wirework.grammar.logic.forest import DEFAULT_BUDGET


def run_prove(
    sequent: str,
    output: FigureFile = None,
    calculus: Annotated[str, typer.Option(help="L or NL.")] = "L",
    reading: ReadingNumber = 1,
    save: ProofFile = None,
    budget: Budget = DEFAULT_BUDGET,
    as_json: AsJson = False,
) -> None:
    r"""Count the proofs of a Lambek sequent, and show one. With none, it says why and exits with 1.

    Example: wirework prove 'np, (np\s)/np, np => s'
    """
    check_output_paths([], [output, save])
    proofs = prove(sequent, calculus, budget=budget)
    if not proofs:
        if as_json:
            print_report({"readings": 0, "why": proofs.why}, as_json)
        raise NoProof(proofs.why)
    proof = proofs[reading - 1]
    write_proof(proof, output, save)
    links = proof.linking if as_json else " ".join(f"{a}-{b}" for a, b in proof.linking)
    report = {
        "readings": proofs.count,
        "term": str(proof.term),
        "linking": links,
        "deduction": str(proof.deduction),
    }
    print_report(report, as_json)
