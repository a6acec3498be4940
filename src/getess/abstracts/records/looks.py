"""What the grammars of a class's properties make of a piece of text, wherever it stands."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from getess.abstracts.records.kind import Kind
from getess.knowledge.grammar import Found, Grammar, Rule
from getess.knowledge.ontology import Property
from getess.knowledge.terms import ANY_TEXT, FILLER, PLAIN_TITLE

MAX_FIELD_LENGTH = 200
"""A longer text is a description."""
MAX_REMEMBERED = 2048


class Looks:
    def __init__(self, kind: Kind) -> None:
        self._kind, self._grammars = kind, kind.knowledge.grammars
        self._of_fields: list[tuple[Property, Grammar]] = []
        self._of_sentences: list[tuple[Property, Grammar]] = []
        named = ((one, name) for one in kind.worded for name in one.grammars if name != ANY_TEXT)
        for prop, grammar in ((one, self._grammars[name]) for one, name in named):
            in_sentence = any("in_sentence" in rule.constants for rule in grammar.rules)
            (self._of_sentences if in_sentence else self._of_fields).append((prop, grammar))
        self._of_introductions = [one for _, one in self._of_fields if any(_gives(r, "rest") for r in one.rules)]
        self._of_titles = sorted(kind.title.grammars or [PLAIN_TITLE], key=lambda name: name == PLAIN_TITLE)
        titles = [self._grammars[name] for name in self._of_titles]
        self._title_grammars = {
            in_sentence: [one for one in titles if any(_may_give(rule, in_sentence=in_sentence) for rule in one.rules)]
            for in_sentence in (False, True)
        }
        self.roles = lru_cache(maxsize=MAX_REMEMBERED)(self._roles)
        self._as_title = lru_cache(maxsize=MAX_REMEMBERED)(self._titles)

    def _roles(self, text: str) -> Mapping[Property, Found]:
        """The properties whose value it looks like. Nearly anything could be a name, so only a sure look counts."""
        found = {}
        for prop, grammar in self._of_fields if len(text) <= MAX_FIELD_LENGTH else ():
            if matches := grammar.find(text, prop is self._kind.names):
                found[prop] = matches[-1]
        return found

    def introduced(self, text: str) -> str | None:
        """What follows where it begins with a value that introduces the rest."""
        for grammar in self._of_introductions if len(text) <= MAX_FIELD_LENGTH else ():
            if grammar.find(text):
                return next(filter(None, (found.fields.get("rest") for found in self.roles(text).values())), None)
        return None

    def within(self, sentence: str) -> dict[Property, Found]:
        """The first value of each property that is named amid other words."""
        text = sentence[: 2 * MAX_FIELD_LENGTH]
        return {prop: match for prop, grammar in self._of_sentences for match in grammar.find(text)[:1]}

    def title(self, text: str) -> Found | None:
        """The title in a text that is nothing else; None where the grammars rule it out."""
        for match in self._as_title(text, False):
            if "in_sentence" not in match.fields:
                return match
        return None

    def is_filler(self, text: str) -> bool:
        """It looks like a button or a size, and no title grammar of the class's own says otherwise."""
        found = self.title(text)
        is_plain = found is not None and found.rule.startswith(PLAIN_TITLE) and PLAIN_TITLE in self._of_titles
        return is_plain and bool(self._grammars[FILLER].find(text[:MAX_FIELD_LENGTH]))

    def is_a_title_anywhere(self, text: str) -> bool:
        return self.title(text) is not None and not self.is_filler(text)

    def title_within(self, text: str) -> Found | None:
        """Words that name a thing of the class, even amid a sentence."""
        return next((match for match in self._as_title(text, True) if "in_sentence" in match.fields), None)

    def _titles(self, text: str, in_sentence: bool) -> list[Found]:
        start = text[: 2 * MAX_FIELD_LENGTH]
        return [self._widened(match, text) for one in self._title_grammars[in_sentence] for match in one.find(start)]

    def _widened(self, match: Found, text: str) -> Found:
        """A rule that captures nothing only says that the text is a title."""
        whole = [] if match.fields or self._kind.is_timed else self._grammars[PLAIN_TITLE].find(text)
        return replace(whole[0], weight=match.weight) if whole else match


@lru_cache(maxsize=32)
def looks_of(kind: Kind) -> Looks:
    return Looks(kind)


def _may_give(rule: Rule, *, in_sentence: bool) -> bool:
    return bool(rule.weight) and (_gives(rule, "in_sentence") if in_sentence else "in_sentence" not in rule.constants)


def _gives(rule: Rule, field: str) -> bool:
    return field in rule.constants or f"(?P<{field}_" in rule.source
