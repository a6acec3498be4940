"""All pages of a site are in memory until it is merged. Those of a large site are made to take less."""

from collections.abc import Hashable, Iterable
from typing import Any

from getess.knowledge.ontology import Use
from getess.language.analysis import Analysis

MANY_PAGES = 300
"""From so many on, memory counts for more than the tenth of the time that saving it takes."""
MAX_SHARED_LENGTH = 200


class Pool:
    """Pages repeat their menus, class names and offsets. Each is kept once."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def share(self, analysis: Analysis) -> None:
        document = analysis.document
        for parts in (document.lines, document.blocks, document.links, document.notes, *map(analysis.mentions, Use)):
            self._share_fields(parts)
        document.raw_boxes = [self._shared(box) for box in document.raw_boxes]
        document.emphasis = tuple(map(self._shared, document.emphasis))
        document.index()
        analysis.index()

    def _share_fields(self, parts: Iterable[Any]) -> None:
        for part in parts:
            for name in part.__slots__:
                setattr(part, name, self._shared(getattr(part, name)))

    def _shared(self, value: Any) -> Any:
        kind = type(value)
        if kind is int or (kind is str and len(value) <= MAX_SHARED_LENGTH) or (kind is range and value):
            return self._kept.setdefault(value, value)
        return tuple(map(self._shared, value)) if kind is tuple else value
