"""How far the work on a site has come, in a few numbers that another process can watch."""

from collections.abc import Sequence
from enum import IntEnum
from mmap import mmap

GAUGE_BYTES = 32
_STEPS, _STAGE, _PAGE, _PAGES_DONE = range(4)


class Stage(IntEnum):
    BEFORE = 0
    """No page has been touched."""
    PAGE = 1
    """One page is read on its own."""
    SITE = 2
    """The pages are read together."""


class Gauge:
    def __init__(self, memory: mmap | None = None) -> None:
        self._numbers = memoryview(bytearray(GAUGE_BYTES) if memory is None else memory).cast("q")
        self._places: dict[str, int] = {}

    def reset(self, urls: Sequence[str] = ()) -> None:
        self._places = {url: place for place, url in enumerate(urls)}
        self._numbers[_PAGES_DONE] = 0
        self.enter(Stage.BEFORE)

    def enter(self, stage: Stage, url: str = "") -> None:
        numbers = self._numbers
        numbers[_PAGE], numbers[_STAGE] = self._places.get(url, -1), stage
        numbers[_STEPS] += 1

    def turn_to(self, url: str) -> None:
        numbers = self._numbers
        if (place := self._places.get(url, -1)) != numbers[_PAGE] and numbers[_STAGE] == Stage.SITE:
            numbers[_PAGE] = place
            numbers[_STEPS] += 1

    def count_page(self) -> None:
        self._numbers[_PAGES_DONE] += 1

    @property
    def steps(self) -> int:
        return self._numbers[_STEPS]

    @property
    def stage(self) -> Stage:
        return Stage(self._numbers[_STAGE])

    @property
    def pages_done(self) -> int:
        return self._numbers[_PAGES_DONE]

    def url(self, urls: Sequence[str]) -> str | None:
        """Of those that the working process reset it with."""
        return urls[place] if (place := self._numbers[_PAGE]) >= 0 else None
