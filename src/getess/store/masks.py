"""Finding excluded values in text and in IRIs, and blotting them out."""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from urllib.parse import unquote

from getess.store.phrases import Finder, Key, folded_words, make_key
from getess.store.sought import email_keys

MASK = "█"
MIN_LETTERS = 4
"""A shorter value is masked only where it was read: elsewhere the same letters are something else."""
MIN_DIGITS, LAST_DIGITS = 6, 7
"""A long number is known by its end, since pages write it with and without its prefixes."""
MAX_SLUG_LETTERS = 40
"""An IRI may spell only the start of a long value."""

_NUMBER = re.compile(r"[+(]?\d(?:[ ()/.\-–]{0,4}\d)++")
_LONG_NUMBER = re.compile(r"[A-Z]{0,3}[+\d /-]+")
_NOT_DIGITS = re.compile(r"\D")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Mask:
    def __init__(self, values: Iterable[str], keys: Iterable[Key] = (), *, min_letters: int = MIN_LETTERS) -> None:
        sought, self._numbers = set(keys), set[str]()
        for value in values:
            sought |= email_keys(value) or {make_key("plain", folded_words(value))}
            if _LONG_NUMBER.fullmatch(value) and not _DATE.fullmatch(value):
                digits = _NOT_DIGITS.sub("", value)
                self._numbers |= {digits[-LAST_DIGITS:]} if len(digits) >= MIN_DIGITS else set()
        self._finder = Finder(key for key in sought if key.length >= min_letters)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        yield from ((start, end) for start, end, _ in self._finder.find(text))
        for number in _NUMBER.finditer(text) if self._numbers else ():
            digits = _NOT_DIGITS.sub("", number[0])
            if any(end in digits for end in self._numbers):
                yield number.span()

    def occurs_in(self, text: str) -> bool:
        return any(self.spans(text))

    def apply(self, text: str) -> str:
        return blotted(text, self.spans(text))


def blotted(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Of the same length and with the same lines, so that offsets hold."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > (start := max(start, done)):
            parts += [text[done:start], re.sub(".", MASK, text[start:end])]
            done = end
    return "".join(parts) + text[done:]


def spells(step: str, value: str) -> bool:
    """Whether a step of an IRI was made from the value, or from its first and last word."""
    words, in_step = folded_words(value), folded_words(unquote(step))
    letters = "".join(words).replace("#", "")[:MAX_SLUG_LETTERS]
    if len(letters) >= MIN_LETTERS and letters in "".join(in_step).replace("#", ""):
        return True
    return bool(words) and words[0] in in_step and words[-1] in in_step


def unspelled(step: str) -> str:
    """Takes the place of a step of an IRI. It keeps things apart, and is the same in every run."""
    return "x" + blake2b(step.encode(errors="surrogatepass"), digest_size=8).hexdigest()
