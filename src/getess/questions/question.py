"""A question as it is written, with all that may be consulted while it is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from getess.questions.values import StoredValues
from getess.questions.words import Role, Token, Wording, glued, lead


@dataclass(frozen=True, slots=True)
class Question:
    """Its methods count tokens, and `end` is the one after the last."""

    text: str
    language: str
    tokens: Sequence[Token]
    wording: Wording
    values: StoredValues

    def typed(self, first: int, end: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[end - 1].end]

    def key(self, first: int, end: int) -> str:
        return glued(self.tokens[first:end])

    def stems(self, first: int, end: int) -> list[list[str]]:
        """For each of the words but 'and'."""
        words = (token for token in self.tokens[first:end] if token.key and token.role is not Role.AND)
        return [self.wording.stems(token.key) for token in words]

    def role_before(self, first: int) -> Role | None:
        return lead(self.tokens, first)[0]

    def is_in(self, word_list: str, first: int, end: int) -> bool:
        return self.key(first, end) in self.wording.table(word_list)

    def within(self, start: int, end: int) -> tuple[int, int] | None:
        """The words among some characters."""
        inside = [n for n, token in enumerate(self.tokens) if token.key and start <= token.start < end]
        return (inside[0], inside[-1] + 1) if inside else None
