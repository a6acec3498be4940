"""Finding a name, an address or any other phrase as whole words, however a page spells it.

A phrase and a text are compared as folded words without the gaps between them, so "Haupt-Str. 1" is "Hauptstraße 1".
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from getess.knowledge.domains import find_domains

if TYPE_CHECKING:
    from getess.knowledge.grammar import Grammars

Kind: TypeAlias = Literal["plain", "person", "inverted", "postal", "email"]
"""Says which words may stand amid the phrase, and what may not stand beside it."""

MAX_SKIPPED = 4
MAX_ABBREVIATION = 2
"""Letters, as in the "DE-" before a postal code."""
_START = 2

# With combining accents and soft hyphens. A house number has its letter.
_WORD = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f\xad]++[^\W\d_]*+)*+|\d++(?:[^\W\d_](?![^\W\d_]))?|@")
_SPELLED_OUT = re.compile(r"(?<=[ao])e|(?<=u)(?<![aeq]u)e")
_ADDRESS_BEFORE, _ADDRESS_AFTER = re.compile(r"\w[._+-]"), re.compile(r"[.-][a-z0-9]")


@dataclass(frozen=True, slots=True, order=True)
class Key:
    """One spelling of a phrase."""

    kind: Kind
    start: str
    """Follows from its first letters, so that most words of a text cost one look-up."""
    length: int
    text: str


def make_key(kind: Kind, words: Iterable[str]) -> Key:
    text = "".join(words)
    return Key(kind, text[:_START], len(text), text)


def sealed(key: Key, seal: Callable[[str], str]) -> Key:
    return Key(key.kind, seal(key.start)[:_START], key.length, seal(key.text))


def folded_words(text: str) -> list[str]:
    return list(map(_fold, _WORD.findall(text)))


def is_number(word: str) -> bool:
    return word.startswith("#")


@cache
def listed_words(*lists: str) -> frozenset[str]:
    """The folded words of the core grammars' lists."""
    return frozenset(word for name in lists for entry in _grammars().meanings(name) for word in folded_words(entry))


def titles() -> frozenset[str]:
    return listed_words("salutation", "degree", "degree_field")


def given_names() -> frozenset[str]:
    return listed_words("given_name")


@cache
def _grammars() -> "Grammars":
    # Every query opens a store, and need not wait for these.
    import tomllib

    from getess.knowledge.grammar import Grammars

    core = find_domains()[0]
    return Grammars(
        (path, {"words": tomllib.loads(path.read_text("utf-8")).get("words", {})}) for path in core.grammars
    )


@cache
def _street_endings() -> tuple[tuple[str, str], ...]:
    return tuple(_grammars().meanings("street_abbreviation").items())


@lru_cache(maxsize=100_000)
def _fold(word: str) -> str:
    if word[0].isdecimal():
        return "#" + word.lower()  # Or "1, 2" would be "12".
    if word == "@":
        return "at"
    plain = _SPELLED_OUT.sub("", "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word).casefold())))
    for short, long in _street_endings():
        if plain.endswith(long):
            return plain.removesuffix(long) + short
    return plain


class Finder:
    def __init__(self, keys: Iterable[Key], seal: Callable[[str], str] = str) -> None:
        """`seal` is what the keys were sealed with, if they were."""
        self._seal = seal
        self._keys = frozenset(keys)
        self._lengths: dict[str, dict[Kind, set[int]]] = defaultdict(lambda: defaultdict(set))
        for key in self._keys:
            self._lengths[key.start][key.kind].add(key.length)
        self._starts: dict[str, str] = {}

    def find(self, text: str) -> Iterator[tuple[int, int, Key]]:
        """The start and end of each occurrence, in the order of the text."""
        if not self._keys:
            return
        passage = _Passage(text)
        words, starts = passage.words, self._starts
        for first, word in enumerate(words):
            letters = word[:_START] if len(word) >= _START else "".join(words[first : first + _START])[:_START]
            if (start := starts.get(letters)) is None:
                start = starts[letters] = self._seal(letters)[:_START]
            if start not in self._lengths:
                continue
            for kind, lengths in self._lengths[start].items():
                for last, joined, skipped in passage.runs(first, kind, max(lengths)):
                    if len(joined) not in lengths:
                        continue
                    key = Key(kind, start, len(joined), self._seal(joined))
                    if key in self._keys and passage.stands_alone(kind, first, last, skipped):
                        yield passage.spans[first][0], passage.spans[last][1], key

    def occurs_in(self, text: str) -> bool:
        return any(self.find(text))


class _Passage:
    def __init__(self, text: str) -> None:
        self._text = text
        self.words = folded_words(text)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in _WORD.finditer(self._text)]

    def runs(self, first: int, kind: Kind, longest: int) -> Iterator[tuple[int, str, tuple[int, ...]]]:
        """Each way to read on from a word: its last word, its letters, and the words that it passes over."""
        pending: list[tuple[int, str, tuple[int, ...]]] = [(first, "", ())]
        while pending:
            index, joined, skipped = pending.pop()
            while index < len(self.words) and len(joined) < longest:
                word = self.words[index]
                if joined and len(skipped) < MAX_SKIPPED and _may_intervene(word, kind):
                    pending.append((index + 1, joined, (*skipped, index)))
                joined += word
                yield index, joined, skipped
                index += 1

    def stands_alone(self, kind: Kind, first: int, last: int, skipped: tuple[int, ...]) -> bool:
        """False where the words are part of someone else's name or address."""
        start, end = self.spans[first][0], self.spans[last][1]
        if kind == "email":
            before = self._text[max(start - 2, 0) : start]
            return not (_ADDRESS_BEFORE.fullmatch(before) or _ADDRESS_AFTER.match(self._text, end))
        if kind == "person":  # "Hans Peter Muster" is Hans Muster; "Hans-Peter Muster" is not.
            return all(
                not self._gap(index).strip().strip(".") for index in skipped if self.words[index] in given_names()
            )
        if kind == "inverted":  # "Eva Muster, Max Beispiel" does not name Max Muster.
            follows = first > 0 and self._gap(first) == " " and self._is_capitalised(first - 1)
            goes_on = last + 1 < len(self.words) and self._gap(last + 1) == " " and self._is_capitalised(last + 1)
            on_one_line = "\n" not in self._text[start:end] or not goes_on
            return on_one_line and not (follows and (goes_on or self.words[first - 1] in given_names()))
        return True

    def _gap(self, index: int) -> str:
        """What stands before a word."""
        return self._text[self.spans[index - 1][1] : self.spans[index][0]]

    def _is_capitalised(self, index: int) -> bool:
        return self._text[self.spans[index][0]].isupper()


def _may_intervene(word: str, kind: Kind) -> bool:
    match kind:
        case "person":
            return len(word) == 1 or word in given_names() or word in titles()
        case "inverted":
            return word in titles()
        case "postal":
            return len(word) <= MAX_ABBREVIATION and not is_number(word)
        case "email":
            return word in listed_words("dot_word")
    return False
