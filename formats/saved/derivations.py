"""Derivations as JSON values.

A step is saved with the diagram that follows it. A long run of steps from one log is saved as its
first diagram and its matches, so its size is linear. Nothing read is trusted.
"""

from collections.abc import Iterable, Sequence

from wirework.rewrite import Derivation, Snapshot, Step
from wirework.rewrite.steps import LoggedStep, SnapshotStep
from wirework.support.errors import WireworkError

from .diagrams import Decoder, Encoder
from .json_values import Json, get_entry, require_type
from .runs import MAX_TOTAL_NODE_COUNT, decode_run, encode_run

# A shorter run is saved step by step, in format version 1.
_MIN_RUN_LENGTH = 12
# Such a step is verified by trying each way to cut its wires, which is exponential in their ports.
_MAX_SEARCHED_PORT_COUNT = 8


def encode_derivation(encoder: Encoder, derivation: Derivation) -> Json:
    groups = _group_into_runs(derivation)
    step_count = sum(len(group) for group in groups if not _is_saved_as_run(group))
    size = step_count and max(len(derivation.start.nodes), len(derivation.result.nodes))
    if size * step_count > MAX_TOTAL_NODE_COUNT:
        raise WireworkError(
            f"too large to save: {step_count:,} separate steps of {size:,} nodes, "
            f"over {MAX_TOTAL_NODE_COUNT:,} in all; save its start and its result"
        )
    entries, previous = [], None
    for group in groups:
        if _is_saved_as_run(group):
            entries.append(encode_run(encoder, [x for x in group if isinstance(x, LoggedStep)]))
            previous = None
            continue
        for step in group:
            before, after = step.snapshots
            entry = {"rule": step.rule, "matched": list(step.positions)}
            if before is not previous:
                entry["before"] = _encode_snapshot(encoder, before)
            entries.append(entry | {"after": _encode_snapshot(encoder, previous := after)})
    rules = list(map(encoder.encode_rule, derivation.rules))
    return {"rules": rules, "start": encoder.encode_diagram(derivation.start), "steps": entries}


def _group_into_runs(steps: Iterable[Step]) -> list[list[Step]]:
    """A run is consecutive steps of one log, in one direction."""
    groups: list[list[Step]] = []
    previous = None
    for step in steps:
        if (
            isinstance(step, LoggedStep)
            and isinstance(previous, LoggedStep)
            and step.follows_in_log(previous)
            and step.is_reversed == previous.is_reversed
        ):
            groups[-1].append(step)
        else:
            groups.append([step])
        previous = step
    return groups


def _is_saved_as_run(group: list[Step]) -> bool:
    return len(group) >= _MIN_RUN_LENGTH or any(
        sum(len(block.ports) for cut in step.match.cuts for block in cut.blocks)
        > _MAX_SEARCHED_PORT_COUNT
        for step in group
        if isinstance(step, LoggedStep)
    )


def _encode_snapshot(encoder: Encoder, snapshot: Snapshot) -> Json:
    return {**encoder.encode_diagram(snapshot.diagram), "ids": list(snapshot.ids)}


def decode_derivation(decoder: Decoder, value: Json) -> Derivation:
    """The derivation, with every step re-verified."""
    steps: list[Step] = []
    for entry in value["steps"]:
        if "matches" in entry:
            steps += decode_run(decoder, entry, len(steps))
        else:
            steps.append(_decode_step(decoder, entry, steps))
    rules = list(map(decoder.decode_rule, value["rules"]))
    derivation = Derivation(decoder.decode_diagram(value["start"]), steps, rules)
    derivation.replay()
    return derivation


def _decode_step(decoder: Decoder, entry: Json, earlier: Sequence[Step]) -> Step:
    if "before" in entry:
        before = _decode_snapshot(decoder, entry["before"])
    else:
        before = earlier[-1].get_snapshot(is_after=True)
    ids = [get_entry(before.ids, index) for index in entry["matched"]]
    after = _decode_snapshot(decoder, entry["after"])
    return SnapshotStep(require_type(entry["rule"], str), ids, before, after)


def _decode_snapshot(decoder: Decoder, value: Json) -> Snapshot:
    diagram = decoder.decode_diagram(value)
    ids = [id if id is None else require_type(id, int) for id in value["ids"]]
    if len(ids) != len(diagram.nodes):
        raise ValueError("a step's ids do not match its nodes")
    return Snapshot(diagram, tuple(ids))
