"""`check_chyp`: executing the statements of a file, and of the files that it imports."""

from pathlib import Path

from wirework.support.errors import WireworkError
from wirework.support.files import FilePath, add_error_context, read_text, to_path
from wirework.support.parsing import normalize_quotes

from . import syntax
from .parser import parse_statements
from .proofs import check_rewrite, check_theorem
from .scope import Scope
from .syntax import UnsupportedSyntaxError
from .tactics import DEFINITION_SUFFIX
from .terms import build_type
from .theory import Theory

MAX_FILE_BYTES = 10_000_000
MAX_IMPORT_COUNT = 1_000
MAX_IMPORT_DEPTH = 50

# The files that are being checked, from the outermost importer to the current file.
type _ImportStack = tuple[Path, ...]


def check_chyp(path: FilePath) -> Theory:
    """Check every step of a chyp file and of those that it imports."""
    scope = Scope(Theory(), to_path(path))
    if _check_file(scope, (scope.path,)) == 0:
        raise WireworkError(f"{scope.path} has no statement in it")
    return scope.theory


def _check_file(scope: Scope, import_stack: _ImportStack) -> int:
    """Execute the statements in `scope.path`, and return their number."""
    scope.theory.paths.append(scope.path)
    text = normalize_quotes(read_text(scope.path, MAX_FILE_BYTES))
    with add_error_context(scope.path):
        statements = parse_statements(text)
    for statement in statements:
        with scope.catch_errors(statement.line):
            _execute_statement(scope, statement, import_stack)
    return len(statements)


def _execute_statement(
    scope: Scope, statement: syntax.Statement, import_stack: _ImportStack
) -> None:
    match statement:
        case syntax.Generator(name=name, dom=dom, cod=cod):
            scope.declare_generator(name, build_type(dom), build_type(cod))
        case syntax.Let(name=name, term=term):
            scope.define_term(name, term)
        case syntax.Definition(name=name, term=term):
            body = scope.build_diagram(term)
            generator = scope.declare_generator(name, body.dom, body.cod)
            scope.define_rule(name + DEFINITION_SUFFIX, generator, body)
        case syntax.Axiom(name=name, equation=equation):
            scope.define_rule(name, *scope.build_sides(equation))
        case syntax.Rewrite():
            check_rewrite(scope, statement)
        case syntax.Theorem():
            check_theorem(scope, statement)
        case syntax.Show(rule_name=rule_name):
            if rule_name != "refl":
                scope.look_up_rule(rule_name)
        case syntax.Import():
            _import_module(scope, statement, import_stack)
        case syntax.Family():
            raise UnsupportedSyntaxError("family")


def _import_module(scope: Scope, statement: syntax.Import, import_stack: _ImportStack) -> None:
    prefix = f"{statement.namespace}." if statement.namespace else ""
    for binding in statement.bindings:
        scope.define_term(prefix + binding.name, binding.term)
    path = scope.path.parent.joinpath(*statement.module.split(".")).with_suffix(".chyp")
    if path in import_stack:
        raise WireworkError(f"{statement.module} imports itself")
    if len(scope.theory.paths) > MAX_IMPORT_COUNT or len(import_stack) > MAX_IMPORT_DEPTH:
        raise WireworkError(
            f"imports may number {MAX_IMPORT_COUNT:,} and nest {MAX_IMPORT_DEPTH} deep"
        )
    _check_file(Scope(scope.theory, path, scope.qualify_name(prefix)), (*import_stack, path))
