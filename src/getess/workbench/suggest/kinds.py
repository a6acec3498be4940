"""Which properties could take the value that follows a label."""

import re
from collections import defaultdict
from dataclasses import dataclass

from getess.abstracts.reading import Reading
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Property
from getess.language.analysis import Span
from getess.language.values.value import Value

MAX_LEAD = 4
"""Characters that may stand before the value: 'ab 12 €'."""
MAX_VALUE_LENGTH = 200
MIN_SHARE_OF_BEST = 0.7
"""The '50' in '50 €' is a number, but the amount of money explains more."""
MIN_WEIGHT_OF_WORDS = 0.85
FREE_TEXT = 0.1
NO_WORD = "Xqzvw"
"""A grammar that accepts this accepts any text, and so says nothing about a label."""

_FIGURE = re.compile(r"[\d@]")
_NEXT_WORD = re.compile(r" (\w+)")


@dataclass(frozen=True, slots=True)
class Fit:
    value: Value | None
    """The longest one; None for free text."""
    votes: dict[str, float]


class Kinds:
    def __init__(self, knowledge: Knowledge) -> None:
        self._by_grammar: dict[str, list[Property]] = defaultdict(list)
        self._free_text: set[str] = set()
        for prop in knowledge.ontology.properties.values():
            for name in prop.own_grammars if not (prop.detail_link or prop.options) else ():
                grammar = knowledge.grammars[name]
                if grammar.type == "text" and (grammar.find(NO_WORD) or grammar.find(f": {NO_WORD}")):
                    self._free_text.add(prop.iri)
                else:
                    self._by_grammar[name].append(prop)

    def values(self, reading: Reading, rest: Span) -> list[Value]:
        """Those that a stretch of one line begins with."""
        end = min(rest.end, rest.start + MAX_VALUE_LENGTH)
        firsts = (value for name in self._by_grammar for value in reading.scanner.between(name, rest.start, end)[:1])
        return [value for value in firsts if value.start - rest.start <= MAX_LEAD]

    def fit(self, reading: Reading, rest: Span) -> Fit:
        values = [value for value in self.values(reading, rest) if _is_plain(value, rest, reading)]
        if not values:
            return Fit(None, dict.fromkeys(self._free_text, FREE_TEXT))
        best = max(values, key=_explained)
        votes: dict[str, float] = {}
        for value in values:
            if _explained(value) >= MIN_SHARE_OF_BEST * _explained(best):
                for prop in self._by_grammar[value.grammar]:
                    iri = prop.routes.get(value.parsed.variant or "", prop.iri)
                    votes[iri] = max(votes.get(iri, 0), value.weight)
        return Fit(best, dict.fromkeys(self._free_text, FREE_TEXT) | votes)


def _is_plain(value: Value, rest: Span, reading: Reading) -> bool:
    """Any sentence may begin with what looks like a name. Only a sure one counts, and only if it ends a phrase."""
    text = reading.document.text
    if _FIGURE.search(text, value.start, value.end):
        return True
    after = _NEXT_WORD.match(text, value.end, max(value.end, rest.end))
    goes_on = after and after[1].lower() not in reading.analysis.knowledge.grammars.words("conjunction")
    return value.weight >= MIN_WEIGHT_OF_WORDS and not goes_on


def _explained(value: Value) -> float:
    return (value.end - value.start) * value.weight
