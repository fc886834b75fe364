"""`.draw()` and notebook display, for diagrams, proofs, rules and derivations."""

from collections.abc import Callable
from typing import Any, ClassVar

from wirework.support.errors import WireworkError
lazy from wirework.support.files import FilePath


class Drawable:
    """Calls the renderer that the package root registers, since `render` is a higher layer."""

    __slots__ = ()

    _renderer: ClassVar[Callable[..., Any]]

    def draw(self, path: FilePath | None = None, **options: Any) -> Any:
        """Draw this to a file whose suffix selects the format. The options are those of `draw`."""
        return Drawable._renderer(self, path, **options)

    def _repr_svg_(self) -> str | None:
        try:
            return str(self.draw().svg())
        except WireworkError:
            return None  # too large to draw: the notebook falls back on repr


def register_renderer(renderer: Callable[..., Any]) -> None:
    Drawable._renderer = renderer
