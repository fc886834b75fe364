"""Evaluating many diagrams at once: `Model.map` and `Model.compile`."""
