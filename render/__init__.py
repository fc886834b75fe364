"""Layout and painting produce a scene of shapes, which each backend writes in its format."""

lazy from .picture import Picture, draw
lazy from .style import Style

__all__ = ["Picture", "Style", "draw"]
