"""The stretch of a page that best shows why it was found.

tantivy's own snippets need one analyzer for all pages, and stem every word of a page to find a few.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from getess.search.query import Ways
from getess.search.words import WORD, page_stems

LENGTH = 220
LEAD = 60
"""So many characters may stand before the first mark."""
PROSE_LENGTH = 80
"""A line this long is no entry of a menu."""
MAX_PLACES = 40
"""Of one word, that are weighed."""
BEGINNING = 6
"""So many letters of a stem are looked for."""

Span = tuple[int, int]
_Place = tuple[int, int, int]
"""Start, end, and which of the query's words stands there."""

_PROSE = re.compile(rf"^.{{{PROSE_LENGTH}}}", re.MULTILINE)
_ACCENTED = re.compile("[ß-ɏ]")
_SPELLINGS = {"a": ("a", "ae"), "o": ("o", "oe"), "u": ("u", "ue"), "ss": ("ss", "s")}


def marks(text: str, wanted: Sequence[Ways], language: str | None) -> tuple[Span, ...]:
    return _joined(_places(text, wanted, language))


def snippet(text: str, wanted: Sequence[Ways], language: str | None) -> tuple[str, tuple[Span, ...]]:
    """One line, and the spans of the query's words in it."""
    places = _places(text, wanted, language)
    if places:
        first = max(range(len(places)), key=lambda index: _merit(text, places, index))
        start = _start(text, places[first][0])
        stop = max(start + LENGTH, places[first][1])
    else:
        start = prose.start() if (prose := _PROSE.search(text)) else 0
        stop = start + LENGTH
    if stop < len(text) and (space := text.rfind(" ", start + LENGTH - LEAD, stop + 1)) > 0:
        stop = space
    before = "… " if start and text[start - 1] != "\n" else ""
    shift = len(before) - start
    spans = _joined(
        (left + shift, min(right, stop) + shift, word) for left, right, word in places if start <= left < stop
    )
    return before + text[start:stop].replace("\n", " ") + (" …" if stop < len(text) else ""), spans


def _places(text: str, wanted: Sequence[Ways], language: str | None) -> list[_Place]:
    if not wanted:
        return []
    lower = text.replace("İ", "I").lower()  # The only letter that grows in lower case.
    plain = _without_accents(lower)
    return sorted(
        {
            (start, end, word)
            for word, ways in enumerate(wanted)
            for stems in ways
            for start, end in islice(_spans(lower, plain, stems, language), MAX_PLACES)
        }
    )


def _spans(lower: str, plain: str, stems: tuple[str, ...], language: str | None) -> Iterator[Span]:
    """Only the words that begin like the first stem are stemmed."""
    for beginning in _beginnings(stems[0]):
        start = -1
        while (start := plain.find(beginning, start + 1)) >= 0:
            word = None if start and lower[start - 1].isalnum() else WORD.match(lower, start)
            if word and _stems(word[0], language) == stems[:1]:
                rest = list(islice(WORD.finditer(lower, word.end()), len(stems) - 1)) if len(stems) > 1 else []
                if len(stems) == 1 or tuple(stem for each in rest for stem in _stems(each[0], language)) == stems[1:]:
                    yield start, (rest[-1] if rest else word).end()


@lru_cache(maxsize=16384)
def _stems(word: str, language: str | None) -> tuple[str, ...]:
    return tuple(page_stems(word, language))


@lru_cache(maxsize=2048)
def _beginnings(stem: str) -> tuple[str, ...]:
    """How its words may begin, without accents. English may change a stem's last letter."""
    beginning = (stem[:-1] if len(stem) > 3 and stem[-1] in "ie" else stem)[:BEGINNING]
    letters = (_SPELLINGS.get(letter, (letter,)) for letter in re.findall("ss|.", beginning))
    spellings = set(map("".join, product(*letters)))
    return tuple(one for one in spellings if not any(one != other and one.startswith(other) for other in spellings))


def _without_accents(text: str) -> str:
    """Letter for letter, so that offsets hold. A page has many accents, but few kinds of them."""
    position = 0
    while found := _ACCENTED.search(text, position):
        text, position = text.replace(found[0], "".join(_stems(found[0], "en"))[:1] or " "), found.end()
    return text


def _merit(text: str, places: Sequence[_Place], index: int) -> tuple[int, bool, int]:
    start = places[index][0]
    near = [word for _, end, word in places[index : index + 12] if end <= start + LENGTH - LEAD]
    line_end = text.find("\n", start)
    line_length = (len(text) if line_end < 0 else line_end) - text.rfind("\n", 0, start)
    return len(set(near)), line_length > PROSE_LENGTH, len(near)


def _start(text: str, position: int) -> int:
    """That of the line if it is near, else of a sentence, else of a word."""
    floor = max(0, position - LEAD)
    if (line := text.rfind("\n", floor, position)) >= 0 or not floor:
        return line + 1
    if (sentence := text.rfind(". ", floor, position)) >= 0:
        return sentence + 2
    return text.find(" ", floor, position) + 1 or position


def _joined(places: Iterable[_Place]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for start, end, _ in places:
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return tuple(spans)
