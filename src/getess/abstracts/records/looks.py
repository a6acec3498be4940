"""What the grammars of a class's properties make of a piece of text, wherever it stands."""

from dataclasses import replace

from getess.abstracts.records.kind import Kind
from getess.knowledge.grammar import Found, Grammar
from getess.knowledge.ontology import Property
from getess.knowledge.terms import ANY_TEXT, FILLER, PLAIN_TITLE

MAX_FIELD_LENGTH = 200
"""A longer text is a description."""


class Looks:
    def __init__(self, kind: Kind) -> None:
        self._kind, self._grammars = kind, kind.knowledge.grammars
        self._of_fields: list[tuple[Property, Grammar]] = []
        self._of_sentences: list[tuple[Property, Grammar]] = []
        named = ((one, name) for one in kind.worded for name in one.grammars if name != ANY_TEXT)
        for prop, grammar in ((one, self._grammars[name]) for one, name in named):
            in_sentence = any("in_sentence" in rule.constants for rule in grammar.rules)
            (self._of_sentences if in_sentence else self._of_fields).append((prop, grammar))
        self._of_titles = sorted(kind.title.grammars or [PLAIN_TITLE], key=lambda name: name == PLAIN_TITLE)
        self._roles: dict[str, dict[Property, Found]] = {}
        self._titles: dict[str, list[Found]] = {}

    def roles(self, text: str) -> dict[Property, Found]:
        """The properties whose value it looks like. Nearly anything could be a name, so only a sure look counts."""
        if text not in self._roles:
            self._roles[text] = {
                prop: match
                for prop, grammar in (self._of_fields if len(text) <= MAX_FIELD_LENGTH else ())
                for match in grammar.find(text)
                if prop is not self._kind.names or match.weight >= 1
            }
        return self._roles[text]

    def within(self, sentence: str) -> dict[Property, Found]:
        """The first value of each property that is named amid other words."""
        text = sentence[: 2 * MAX_FIELD_LENGTH]
        return {prop: match for prop, grammar in self._of_sentences for match in grammar.find(text)[:1]}

    def title(self, text: str) -> Found | None:
        """The title in a text that is nothing else; None where the grammars rule it out."""
        return next((match for match in self._as_title(text) if "in_sentence" not in match.fields), None)

    def is_filler(self, text: str) -> bool:
        """It looks like a button or a size, and no title grammar of the class's own says otherwise."""
        found = self.title(text)
        is_plain = found is not None and found.rule.startswith(PLAIN_TITLE) and PLAIN_TITLE in self._of_titles
        return is_plain and bool(self._grammars[FILLER].find(text[:MAX_FIELD_LENGTH]))

    def is_a_title_anywhere(self, text: str) -> bool:
        return self.title(text) is not None and not self.is_filler(text)

    def title_within(self, text: str) -> Found | None:
        """Words that name a thing of the class, even amid a sentence."""
        return next((match for match in self._as_title(text) if "in_sentence" in match.fields), None)

    def _as_title(self, text: str) -> list[Found]:
        if text not in self._titles:
            grammars = (self._grammars[name] for name in self._of_titles)
            found = (match for grammar in grammars for match in grammar.find(text[: 2 * MAX_FIELD_LENGTH]))
            self._titles[text] = [self._widened(match, text) for match in found]
        return self._titles[text]

    def _widened(self, match: Found, text: str) -> Found:
        """A rule that captures nothing only says that the text is a title."""
        whole = [] if match.fields or self._kind.is_timed else self._grammars[PLAIN_TITLE].find(text)
        return replace(whole[0], weight=match.weight) if whole else match
