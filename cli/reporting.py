"""Printing results and errors."""

import sys
from collections.abc import Mapping
from typing import Any
lazy import json


def encode_json(value: object, indent: int | None = None) -> str:
    """Strict JSON. A number that JSON lacks is a string, such as "NaN", "Infinity" or "1/3"."""
    options: dict[str, Any] = {"ensure_ascii": False, "indent": indent, "default": str}
    try:
        return json.dumps(value, allow_nan=False, **options)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value, **options), parse_constant=str), **options)


def print_report(report: Mapping[str, object], as_json: bool) -> None:
    """Print `report` as JSON, or with each value under its key as a heading."""
    if as_json:
        print(encode_json(report, indent=2))
        return
    for key, value in report.items():
        heading = key.replace("_", " ").capitalize()
        lines = "\n".join(map(str, value if isinstance(value, list) else [value])).splitlines()
        if len(lines) == 1:
            print(f"{heading}: {lines[0]}")
        else:
            print(f"{heading}:", *(f"  {line}" for line in lines or ["none"]), sep="\n")


def print_error(error: object) -> None:
    print(f"error: {error}", file=sys.stderr)
