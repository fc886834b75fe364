"""The table of commands, and the entry point."""

import signal
import sys

import typer

from wirework.support.errors import WireworkError

from .commands import check, derive, draw, evaluate, learn, prove, score
from .reporting import print_error

app = typer.Typer(
    help="String diagrams: parse, prove, rewrite, evaluate, check and draw.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("eval")(evaluate.run_eval)
app.command("check")(check.run_check)
app.command("draw")(draw.run_draw)
app.command("learn")(learn.run_learn)
app.command("score")(score.run_score)
app.command("derive")(derive.run_derive)
app.command("prove")(prove.run_prove)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    _install_signal_handlers()
    try:
        app(prog_name="wirework")
    except WireworkError as error:
        print_error(error)
        sys.exit(1)


def _install_signal_handlers() -> None:
    """Exit on a signal by an exception, which removes the temporary file of a write in progress."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
