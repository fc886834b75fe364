"""Saved files, chyp files, and conversion from and to DisCoPy and lambeq.

Each format is imported on first use.
"""

lazy from .chyp import check_chyp
lazy from .peers.exporting import to_discopy
lazy from .peers.importing import from_discopy, from_lambeq
lazy from .saved.documents import load, save

__all__ = ["check_chyp", "from_discopy", "from_lambeq", "load", "save", "to_discopy"]
