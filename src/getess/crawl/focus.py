"""How much a link promises, by its text and its path and the words of the active domains."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from getess.knowledge.gathering import LinkRule
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Ontology, Use
from getess.knowledge.spelling import plain_words

MAX_LABEL_WORDS = 4
"""A longer text or step of a path describes a page; it does not name its kind."""
IN_TEXT, IN_PATH, IN_A_LONG_ONE, IN_BOTH = 1.0, 0.9, 0.25, 0.1
PER_FURTHER_WORD = 0.03
"""'Kontakt' is likelier the contact page than 'Kontakt zum Vertrieb'."""
MAX_HEADLINE_WORDS = 12

_ENDING = re.compile(r"(?:/(?:index|default))?(?:\.[a-z]{2,5}\d?)?/{0,9}$", re.IGNORECASE)
_PAGING = "next_page"


class Focus:
    def __init__(self, knowledge: Knowledge) -> None:
        ontology = knowledge.ontology
        rules = dict.fromkeys(rule for concept in ontology.concepts.values() for rule in concept.link_rules)
        self._patterns = {rule: _pattern(_words(rule, ontology)) for rule in rules}
        self._against = {
            rule: [other for other in concept.link_rules if other.weight < 0]
            for concept in ontology.concepts.values()
            for rule in concept.link_rules
        }
        self.chief = max(rules, key=lambda rule: rule.weight, default=None)
        """If no link leads to such a page, it is searched for."""
        self._paging = {_plain(word) or word for word in knowledge.grammars.words(_PAGING)}
        self._months = set(map(_plain, knowledge.grammars.words("month_name")))
        errors = knowledge.grammars.meanings("error_page").items()
        self._errors = {int(status): _pattern(word for word, one in errors if one == status) for _, status in errors}
        self._matches = lru_cache(maxsize=8192)(self._match)

    def promises(self, url: str, text: str) -> dict[LinkRule, float]:
        """The kinds of page that it may be, each with a weight above 0."""
        parts = urlsplit(url)
        step = _ENDING.sub("", unquote(parts.path), count=1).rpartition("/")[2]
        by_text, by_path = self._matches(text), self._matches(f"{step} {unquote(parts.query)}" if parts.query else step)
        if not by_text and not by_path:
            return {}
        weights = {}
        for rule in (rule for rule in self._patterns if rule in by_text or rule in by_path):
            shares = by_text.get(rule, 0) * IN_TEXT, by_path.get(rule, 0) * IN_PATH
            weights[rule] = rule.weight * (max(shares) + IN_BOTH * min(shares))
        left = {rule: weights[rule] + sum(weights.get(one, 0) for one in self._against[rule]) for rule in weights}
        return {rule: weight for rule, weight in left.items() if weight > 0}

    def real_status(self, *headlines: str) -> int | None:
        """That of an error page which the server sends as if all were well."""
        short = [" ".join(words) for text in headlines if len(words := plain_words(text)) <= MAX_HEADLINE_WORDS]
        return next((status for status, pattern in self._errors.items() if any(map(pattern.search, short))), None)

    def leads_on(self, text: str) -> bool:
        """The text of a link to a list's next page: 'weiter', '»', '2', 'Juni 2025'."""
        words = [word for word in plain_words(text) if not word.isdigit()]
        is_a_number = text.isdigit() and len(text) <= 2 and text != "1"
        return is_a_number or (" ".join(words) or text) in self._paging or " ".join(words) in self._months

    def _match(self, text: str) -> dict[LinkRule, float]:
        words = [word for word in plain_words(text[:300].replace("_", " ")) if not word.isdigit()]
        share = 1 - PER_FURTHER_WORD * (len(words) - 1) if len(words) <= MAX_LABEL_WORDS else IN_A_LONG_ONE
        spaced = " ".join(words)
        return {rule: share for rule, pattern in self._patterns.items() if pattern.search(spaced)}


def _words(rule: LinkRule, ontology: Ontology) -> Iterator[str]:
    yield from rule.words
    for word in ontology.words:
        if word.use is Use.HEADING and word.term in rule.contexts:
            yield word.text
        elif word.use is Use.CONCEPT and any(ontology.is_a(word.term, concept) for concept in rule.labels_of):
            yield word.text
            yield from (word.text + ending for ending in ("s", "e", "n", "en"))  # Links name things in the plural.


def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    """In a path, umlauts are spelled out or lose their dots, and the words of a phrase may be joined."""
    beginnings, insides = set[str](), set[str]()
    for word in words:
        for spelling in (word, word.lower().translate(str.maketrans("äöü", "aou"))):
            if letters := " ?".join(part for part in plain_words(spelling) if not part.isdigit()):
                (insides if word[0] == "*" else beginnings).add(letters + ("" if word[-1] == "*" else r"\b"))
    # With one boundary before them all, most branches are never tried inside a word.
    return re.compile("|".join([rf"\b(?:{'|'.join(sorted(beginnings)) or '(?!)'})", *sorted(insides)]))


def _plain(text: str) -> str:
    return " ".join(plain_words(text))
