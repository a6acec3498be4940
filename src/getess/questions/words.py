"""The words of a question: how they are spelt for comparing, and the roles of the function words among them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from getess.knowledge.grammar import Grammars

MAX_PHRASE_WORDS = 5
MIN_STEM_LETTERS = 3

_TOKEN = re.compile(r"\d+(?:[.,'’]\d+)*|[^\W\d_]+|[<>]=?|[€$£≤≥&+/,]")
_ACCENTS = re.compile("[\u0300-\u036f]+")
_GAP = re.compile(r"[^\w\n]+|_|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")


class Role(StrEnum):
    """The keys of the word list `question_word`."""

    FILLER = auto()
    VERB = auto()
    """Opens a question that is answered by yes or no."""
    WHAT = auto()
    WHO = auto()
    WHERE = auto()
    WHEN = auto()
    COST = auto()
    COUNT = auto()
    IN = auto()
    OF = auto()
    FOR = auto()
    WITH = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    COMMA = auto()
    BELOW = auto()
    ABOVE = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    EXACTLY = auto()
    TO = auto()
    BETWEEN = auto()
    OR_MORE = auto()
    OR_LESS = auto()
    FREE = auto()
    CHEAP = auto()
    CHEAPEST = auto()
    DEAR = auto()
    DEAREST = auto()
    MOST = auto()
    LEAST = auto()
    THIS = auto()
    NEXT = auto()
    AFTER_NEXT = auto()
    COMING = auto()
    LAST = auto()
    DAY = auto()
    WEEK = auto()
    WEEKEND = auto()
    MONTH = auto()
    YEAR = auto()


JOINTS = (Role.AND, Role.OR, Role.COMMA)
UNITS = (Role.DAY, Role.WEEK, Role.WEEKEND, Role.MONTH, Role.YEAR)
PRICE_ROLES = (Role.COST, Role.FREE, Role.CHEAP, Role.CHEAPEST, Role.DEAR, Role.DEAREST)

_SIGNS = {
    **{"<": Role.BELOW, ">": Role.ABOVE, "<=": Role.AT_MOST, "≤": Role.AT_MOST, ">=": Role.AT_LEAST},
    **{"≥": Role.AT_LEAST, "&": Role.AND, "+": Role.AND, "/": Role.OR, ",": Role.COMMA},
}
_ROLES = list(Role)
_INFLECTED = frozenset(_ROLES[_ROLES.index(Role.FREE) :])
"""Adjectives and nouns. The other function words count only as listed."""


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    text: str
    key: str
    """Folded. Empty for a sign."""
    role: Role | None = None
    goes_on: bool = False
    """It is a further word of the phrase that has the role."""


def fold(text: str) -> str:
    """Words with one space between them, such that 'Müller', 'Mueller' and 'muller' are equal. Lines stay."""
    lower = text.casefold()
    if not lower.isascii():
        lower = _ACCENTS.sub("", unicodedata.normalize("NFKD", lower))
    return _GAP.sub(" ", lower.replace("ae", "a").replace("oe", "o").replace("ue", "u"))


def key_of(text: str) -> str:
    """Folded, and without spaces: 'W-LAN' is 'wlan'."""
    return "".join(fold(text).split())


def split(text: str) -> list[Token]:
    return [Token(m.start(), m.end(), m[0], key_of(m[0])) for m in _TOKEN.finditer(text)]


def glued(tokens: Sequence[Token]) -> str:
    return "".join(token.key for token in tokens)


def lead(tokens: Sequence[Token], index: int) -> tuple[Role | None, int]:
    """The role of the function word before a token, past any articles, and where that word begins."""
    index -= 1
    while index >= 0 and (tokens[index].role is Role.FILLER or tokens[index].goes_on):
        index -= 1
    return (tokens[index].role, index) if index >= 0 else (None, 0)


class Wording:
    """The word lists that questions use, in all languages."""

    def __init__(self, grammars: Grammars) -> None:
        self.grammars = grammars
        self.languages = grammars.languages("question_word")
        self._roles = {language: dict(self._phrases(language)) for language in self.languages}
        self._endings = [
            (ending.lstrip("-"), stem.strip("-")) for ending, stem in grammars.meanings("question_ending").items()
        ]
        self._tables: dict[str, Mapping[str, str]] = {}

    def _phrases(self, language: str) -> Iterator[tuple[tuple[str, ...], Role]]:
        for phrase, role in self.grammars.meanings("question_word", language).items():
            if role in _ROLES:
                yield tuple(fold(phrase).split()), Role(role)

    def table(self, name: str) -> Mapping[str, str]:
        """A word list by the keys of its words."""
        if name not in self._tables:
            self._tables[name] = {key_of(word): meaning for word, meaning in self.grammars.meanings(name).items()}
        return self._tables[name]

    def word_for(self, role: Role, language: str) -> str:
        return next(word for word, one in self.grammars.meanings("question_word", language).items() if one == role)

    def stems(self, key: str, least: int = MIN_STEM_LETTERS) -> list[str]:
        """The word, and all that it may be an inflection of. A lemmatiser would take seconds to load."""
        cut = (key.removesuffix(ending) + stem for ending, stem in self._endings if key.endswith(ending))
        return list(dict.fromkeys([key, *(stem for stem in cut if len(stem) >= least)]))

    def role_of(self, text: str) -> Role | None:
        words = tuple(fold(text).split())
        return next((roles[words] for roles in self._roles.values() if words in roles), None)

    def votes(self, tokens: Sequence[Token]) -> Counter[str]:
        return Counter(name for name, roles in self._roles.items() for token in tokens if (token.key,) in roles)

    def with_roles(self, tokens: Sequence[Token], language: str) -> list[Token]:
        """People mix languages, so the question's own only settles what both have."""
        tables = [self._roles[name] for name in sorted(self.languages, key=lambda name: name != language)]
        marked: list[Token] = []
        while len(marked) < len(tokens):
            rest = tokens[len(marked) :]
            length, role = next(self._phrases_at(rest, tables), (1, _SIGNS.get(rest[0].text)))
            marked += (replace(token, role=role, goes_on=bool(n)) for n, token in enumerate(rest[:length]))
        return marked

    def _phrases_at(
        self, tokens: Sequence[Token], tables: Sequence[Mapping[tuple[str, ...], Role]]
    ) -> Iterator[tuple[int, Role | None]]:
        for length in range(min(MAX_PHRASE_WORDS, len(tokens)), 0, -1):
            *first, last = (token.key for token in tokens[:length])
            for stem in self.stems(last):
                for role in filter(None, (table.get((*first, stem)) for table in tables)):
                    if stem == last or role in _INFLECTED:
                        yield length, role
