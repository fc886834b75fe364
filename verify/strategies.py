"""Hypothesis strategies for types, diagrams, provable sequents and models.

Everything is well typed by construction, and small enough for the dense reference evaluator.
"""

from collections.abc import Sequence

from hypothesis import strategies as st

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Box, Cap, Construct, Cup, Destruct, Id, Spider, Swap, Word
from wirework.diagrams.types import (
    OVER,
    TIMES,
    UNDER,
    Formula,
    Ty,
    make_atom,
    make_compound,
    make_slash,
    make_type,
)
from wirework.semantics import Model

ATOMS = ("a", "b")
MOVES = (
    "box", "word", "spider", "cup", "cap", "snake", "swap", "link", "detour", "circle", "trace",
)  # fmt: skip
PLANAR_MOVES = ("box", "word", "spider", "cup", "cap", "snake", "link", "detour", "circle")
MONOIDAL_MOVES = ("box", "word", "swap")
_CONNECTIVES = UNDER, OVER, TIMES


def formulas(atoms: Sequence[str] = ATOMS, max_atoms: int = 3) -> st.SearchStrategy[Formula]:
    """Lambek formulas with all three connectives."""
    leaves = st.sampled_from(atoms).map(make_atom)
    if max_atoms < 2:
        return leaves
    ops = st.sampled_from(_CONNECTIVES)
    return leaves | st.integers(1, max_atoms - 1).flatmap(
        lambda left_size: st.builds(
            make_compound, formulas(atoms, left_size), ops, formulas(atoms, max_atoms - left_size)
        )
    )


def types(
    atoms: Sequence[str] = ATOMS, min_size: int = 0, max_size: int = 2, max_atoms: int = 2
) -> st.SearchStrategy[Ty]:
    """Lists of wires, each a formula of at most `max_atoms` atoms with a winding."""
    windings = st.sampled_from([0, 0, 0, 1, -1, 2])
    wires = st.builds(Formula.get_wire, formulas(atoms, max_atoms), windings)
    return st.lists(wires, min_size=min_size, max_size=max_size).map(tuple).map(make_type)


@st.composite
def diagrams(
    draw: st.DrawFn,
    dom: Ty | None = None,
    *,
    atoms: Sequence[str] = ATOMS,
    moves: Sequence[str] = MOVES,
    max_moves: int = 10,
    max_axes: int = 5,
    max_atoms: int = 2,
) -> Diagram:
    """Diagrams built from `dom` by random `moves`, never more than `max_axes` atoms wide.

    With `PLANAR_MOVES` nothing crosses; with `MONOIDAL_MOVES` there are only boxes and swaps.
    """
    bundles, wires = types(atoms, 0, 2, max_atoms), types(atoms, 1, 1, max_atoms)
    domains = bundles.filter(lambda bundle: len(bundle.flatten()) < 4)
    diagram: Diagram = Id(draw(domains) if dom is None else dom)
    for _ in range(draw(st.integers(0, max_moves))):
        move, cod = draw(st.sampled_from(moves)), diagram.cod
        if move == "trace":
            diagram = _add_trace(draw, diagram, is_domain_fixed=dom is not None)
            continue
        needs_input = move not in ("word", "cap", "circle")
        offset = draw(st.integers(0, max(0, len(cod) - needs_input)))
        generator = _draw_generator(draw, move, cod[offset:], bundles, wires)
        layer = cod[:offset] @ generator @ cod[offset + len(generator.dom) :]
        if len(layer.cod.flatten()) <= max(max_axes, len(cod.flatten())):
            diagram >>= layer
    return diagram


def _add_trace(draw: st.DrawFn, diagram: Diagram, is_domain_fixed: bool) -> Diagram:
    """`diagram` traced on its last wire if possible, or else followed there by a feedback loop."""
    cod = diagram.cod
    if not len(cod):
        return diagram
    wire = cod[-1]
    if wire == diagram.dom[-1:] and not is_domain_fixed:
        return diagram.trace()
    if len(wire.flatten()) >= 3:
        return diagram
    bodies = [Box("loop", wire @ wire, wire @ wire), Spider(2, 2, wire), Swap(wire, wire)]
    return diagram >> cod[:-1] @ draw(st.sampled_from(bodies).map(Diagram.trace))


def _draw_generator(
    draw: st.DrawFn,
    move: str,
    available: Ty,
    bundles: st.SearchStrategy[Ty],
    wires: st.SearchStrategy[Ty],
) -> Diagram:
    """A small diagram of the kind `move`, whose domain is a prefix of `available`."""
    first, pair = available[:1], available[:2]
    match move:
        case "word":
            return Word(draw(st.sampled_from("uv")), draw(bundles))
        case "box":
            dom, name = available[: draw(st.integers(0, 2))], draw(st.sampled_from("fg"))
            return Box(name, dom, draw(st.just(dom) | bundles), draw(st.booleans()))
        case "circle":
            return Spider(0, 0, draw(wires))
        case _ if move == "cap" or not first:
            wire = draw(st.just(first.r) | wires if first else wires)
            return Id() if move == "swap" else Cap(wire, wire.l)
        case "swap":
            return Swap(first, pair[1:])
        case "cup" if _has_one_formula(pair):
            return Cup(first, first.r) if pair[1] == first.r else Spider.between(pair, Ty())
        case "cup" | "snake":
            return _draw_snake(draw, first)
        case "spider":
            return _draw_spider(draw, pair)
        case _:
            return _draw_link(draw, pair, is_detour=move == "detour")


def _has_one_formula(pair: Ty) -> bool:
    return len(pair) == 2 and pair.wires[0].formula is pair.wires[1].formula


def _draw_snake(draw: st.DrawFn, wire: Ty) -> Diagram:
    if draw(st.booleans()):
        return wire @ Cap(wire.r, wire) >> Cup(wire, wire.r) @ wire
    return Cap(wire, wire.l) @ wire >> wire @ Cup(wire.l, wire)


def _draw_spider(draw: st.DrawFn, pair: Ty) -> Diagram:
    """A spider on the first wire of `pair`, or on both."""
    formula, winding = pair.wires[0].formula, pair.wires[0].winding
    windings = draw(st.lists(st.sampled_from([winding, winding, 0, 1, -1]), max_size=3))
    cod = make_type(tuple(map(formula.get_wire, windings[: 4 // formula.size])))
    return Spider.between(pair if _has_one_formula(pair) and draw(st.booleans()) else pair[:1], cod)


def _draw_link(draw: st.DrawFn, pair: Ty, is_detour: bool) -> Diagram:
    """A link on a prefix of `pair`, if there is one. In a detour, its dagger follows it."""
    links: list[Diagram] = []
    first = pair.wires[0]
    if first.formula.op and not first.winding:
        links.append(Destruct(first.formula))
    if len(pair) == 2 and len(pair.flatten()) <= 3:
        compounds = (make_compound(first.formula, op, pair.wires[1].formula) for op in _CONNECTIVES)
        links += [Construct(formula) for formula in compounds if formula.parts == pair.wires]
    if not links:
        return Id()
    link = draw(st.sampled_from(links))
    return link >> link.dagger() if is_detour else link


@st.composite
def sequents(
    draw: st.DrawFn, atoms: Sequence[str] = ("p", "q"), max_rules: int = 6, products: bool = True
) -> str:
    """Sequents of the Lambek calculus L, each provable because it is built by the rules."""
    small_formulas = formulas(atoms, 2).filter(lambda formula: products or formula.op != TIMES)
    goal = draw(small_formulas)
    premises = [goal]
    for _ in range(draw(st.integers(0, max_rules))):
        rule = draw(st.sampled_from(["left", "left", "right", *["product"] * products]))
        op = draw(st.sampled_from([UNDER, OVER]))
        index = draw(st.integers(0, len(premises) - 1))
        if rule == "left":
            argument = draw(small_formulas)
            functor = make_slash(op, argument, premises[index])
            premises[index : index + 1] = (
                [argument, functor] if op == UNDER else [functor, argument]
            )
        elif rule == "right" and len(premises) > 1:
            goal = make_slash(op, premises.pop(0 if op == UNDER else -1), goal)
        elif rule == "product" and index:
            premises[index - 1 : index + 1] = [
                make_compound(premises[index - 1], TIMES, premises[index])
            ]
        elif rule == "product":
            premises.append(draw(small_formulas))
            goal = make_compound(goal, TIMES, premises[-1])
    return f"{', '.join(map(str, premises))} => {goal}"


@st.composite
def models(draw: st.DrawFn, atoms: Sequence[str] = ATOMS, min_dim: int = 3) -> Model:
    """Random models that give each atom a different dimension, from `min_dim` up."""
    sizes = draw(st.permutations(range(min_dim, min_dim + len(atoms))))
    return Model.random(dict(zip(atoms, sizes)), seed=draw(st.integers(0, 2**16)))
