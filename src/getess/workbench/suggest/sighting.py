"""One place where a page uses a label or a word."""

from collections.abc import Mapping
from dataclasses import dataclass

from getess.abstracts.reading import Reading
from getess.language.analysis import Span
from getess.structure.document import Zone

MAX_QUOTE_LENGTH = 90
CONTENT_ZONES = (Zone.MAIN, Zone.FOOTER)


@dataclass(frozen=True, slots=True)
class Quote:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Sighting:
    text: str
    """As an ontology would list it."""
    language: str | None
    strength: float
    """How plainly the page uses it so, up to 1."""
    votes: Mapping[str, float]
    """The properties that take a label's value, or the concepts beside a word."""
    quote: Quote
    features: frozenset[str] = frozenset()
    """Of a label: what its surroundings are like."""


def quote(reading: Reading, core: Span, within: Span) -> Quote:
    """The core, and around it as many whole words as fit."""
    text = reading.document.text
    spare = max(0, MAX_QUOTE_LENGTH - (core.end - core.start))
    start = max(within.start, core.start - spare // 2)
    end = min(within.end, start + MAX_QUOTE_LENGTH)
    if start > within.start:
        start = text.find(" ", start - 1, core.start) + 1 or core.start
    if end < within.end and (space := text.rfind(" ", core.end, end + 1)) > 0:
        end = space
    shown = "… " * (start > within.start) + text[start:end].replace("\n", " ¶ ") + " …" * (end < within.end)
    return Quote(shown, reading.document.url)
