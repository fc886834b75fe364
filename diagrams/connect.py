"""Building a diagram by naming its wires."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

from wirework.support.errors import WireworkError, format_suggestions, require_instance
from wirework.support.garbage_collection import pause_gc

from .diagram import Diagram, to_diagram
from .functor import substitute_nodes
from .nodes import Box
from .port_labels import build_from_port_labels
from .types import Ty, Wire, Wires, require_wires

type Names = str | Sequence[Hashable]


@pause_gc
def connect(
    *parts: tuple[Diagram, Names, Names],
    inputs: Names | Mapping[Hashable, Ty] = (),
    outputs: Names | Mapping[Hashable, Ty] = (),
) -> Diagram:
    """The diagram made of parts `(diagram, input names, output names)`, joined by name.

    Crossings and feedback need no mention. A name that joins more than two ports, or two inputs
    or two outputs, is a spider. Where a boundary wire touches no part, give its type in a dict.

    >>> n = Ty("n")
    >>> f = Box("f", n @ n, n)
    >>> print(connect((f, "y x", "z"), inputs="x y", outputs="z"))
    x0, x1 -> x2: f(x1, x0 -> x2)
    """
    diagrams, sources, targets = [], _split_names(inputs), []
    types: dict[Hashable, Wire] = {}
    for number, part in enumerate(parts, 1):
        if not isinstance(part, tuple | list) or len(part) != 3:
            raise WireworkError(f"part {number} must be (diagram, input names, output names)")
        diagram, ins, outs = to_diagram(part[0]), _split_names(part[1]), _split_names(part[2])
        label = f"part {number}" + (f" ({diagram.name})" if isinstance(diagram, Box) else "")
        _record_types(types, ins, diagram.dom.wires, f"the domain of {label}")
        _record_types(types, outs, diagram.cod.wires, f"the codomain of {label}")
        diagrams.append(diagram)
        targets += ins
        sources += outs
    targets += _split_names(outputs)
    for boundary in inputs, outputs:
        for name, type in boundary.items() if isinstance(boundary, Mapping) else ():
            location = f"the type of {name!r}"
            _record_types(types, [name], require_wires(type, location), location)
    _check_names(sources + targets, types)
    dom, cod = (
        tuple(
            side[x].wires[0] if isinstance(side, Mapping) else types[x] for x in _split_names(side)
        )
        for side in (inputs, outputs)
    )
    return join_by_labels(dom, cod, diagrams, sources, targets)


def _record_types(
    types: dict[Hashable, Wire], names: list[Hashable], wires: Wires, location: str
) -> None:
    if len(names) != len(wires):
        raise WireworkError(f"{location} has {len(wires)} wire(s), but {len(names)} name(s)")
    for name, wire in zip(names, wires):
        known = types.setdefault(name, wire)
        if known.formula is not wire.formula:
            raise WireworkError(f"wire {name!r} is {known}, but {location} needs {wire}")


def _check_names(port_names: list[Hashable], types: dict[Hashable, Wire]) -> None:
    for name, port_count in Counter(port_names).items():
        if port_count == 1:
            suggestions = format_suggestions(str(name), [str(x) for x in types if x != name])
            raise WireworkError(f"wire {name!r} has only one end{suggestions}")
        if name not in types:
            raise WireworkError(f"wire {name!r} touches no part; type it: inputs={{{name!r}: ...}}")


def join_by_labels(
    dom: Wires,
    cod: Wires,
    parts: Sequence[Diagram],
    sources: Sequence[Hashable],
    targets: Sequence[Hashable],
) -> Diagram:
    """`build_from_port_labels`, with whole diagrams as the nodes."""
    skeleton = build_from_port_labels(
        dom, cod, [Box("", x.dom, x.cod) for x in parts], sources, targets
    ).graph
    return substitute_nodes(skeleton, [*parts, *skeleton.nodes[len(parts) :]])


def _split_names(value: Names | Mapping[Hashable, Ty]) -> list[Hashable]:
    require_instance(value, Iterable, "wires are named in a string or a list")
    return list(value.replace(",", " ").split() if isinstance(value, str) else value)
