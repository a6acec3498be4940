"""The names that a record lists, such as performers: by labels, separators, emphasis, links and the user's list."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ahocorasick_rs import AhoCorasick, MatchKind

from getess.abstracts.naming import is_person
from getess.abstracts.records.fields import Field
from getess.abstracts.records.looks import MAX_FIELD_LENGTH
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.statements import Statement
from getess.frozen import frozen
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import searchable
from getess.language.analysis import Span
from getess.structure.document import LABEL_LINE

KNOWN, LABELLED, IN_A_BILL, A_PERSON, LIKE_THE_OTHERS, DOUBTFUL = 0.95, 0.85, 0.8, 0.6, 0.55, 0.4
"""A bill is a title that joins names, or that has its support beside it."""
MIN_SHARE_OF_BILLS = 0.25
SURE_LOOK = 0.9
IN_A_TITLE, IN_A_LINE, AFTER_A_LABEL = 1.0, 0.7, 0.5
"""The least weight of a separator that parts names there."""
MAX_LINES_BELOW = 8
MAX_LABEL_LENGTH = 30
MAX_SUPPORT = 3
"""With more names beside it, a title is that of the night, and no name."""


@frozen
class _Name:
    start: int
    end: int
    look: float
    """The weight of the rule that it matches."""
    leads: bool = False
    """It is all of a title, or all before the label of the other names."""


def read_names(contents: Sequence[Content], scene: Scene, known: tuple[str, ...]) -> list[list[Statement]]:
    """For each record of a region."""
    prop = scene.kind.names
    return _NameReader(scene, prop, known).read(contents) if prop else [[] for _ in contents]


@lru_cache(maxsize=2)
def _automaton(names: tuple[str, ...]) -> AhoCorasick:
    return AhoCorasick([searchable(name) for name in names], matchkind=MatchKind.LeftmostLongest)


class _NameReader:
    def __init__(self, scene: Scene, prop: Property, known: tuple[str, ...]) -> None:
        self._scene, self._text, self._prop, self._known = scene, scene.document.text, prop, known
        self._grammars = scene.kind.knowledge.grammars
        self._cues = scene.kind.knowledge.ontology.concepts[prop.range].cues if prop.range else ()

    def read(self, contents: Sequence[Content]) -> list[list[Statement]]:
        """Where many titles of a list are bills, the others are likely to be names too."""
        beside = [[s for field in content.fields for s in self._in_field(field, content)] for content in contents]
        titles = [self._in_title(content) for content in contents]
        bills = [_is_a_bill(names, others) for names, others in zip(titles, beside, strict=True)]
        usual = LIKE_THE_OTHERS * (len(contents) > 1 and sum(bills) >= MIN_SHARE_OF_BILLS * len(contents))
        found = []
        for content, names, others, is_a_bill in zip(contents, titles, beside, bills, strict=True):
            own = []
            signs = self._signs(content) if names else 0
            for name in names:
                if is_a_bill or len(others) > MAX_SUPPORT:
                    weight = IN_A_BILL if is_a_bill else DOUBTFUL
                else:
                    weight = max(usual, A_PERSON * self._is_a_person(name), DOUBTFUL + signs)
                is_the_nights = signs < 0 and name.leads and name.look < SURE_LOOK
                own.append(self._statement(name, "title", DOUBTFUL if is_the_nights else weight))
            listed = list(self._listed(content))
            found.append(
                [*listed, *(s for s in (*own, *others) if not (listed and any(_is_part(s, one) for one in listed)))]
            )
        return found

    def _signs(self, content: Content) -> float:
        """For or against its title as a name. A cue's grammar sees the title, and each field that has a role."""
        said = {s.prop.iri for s in content.statements} | {role.iri for f in content.fields if (role := f.role)}
        fields = [f for f in content.fields if f is content.title_field or f.role not in (None, self._prop)]
        texts = [field.text for field in fields if len(field.text) <= MAX_FIELD_LENGTH]
        return sum(
            cue.weight
            for cue in self._cues
            if cue.fact in said or any(self._grammars[name].find(text) for name in cue.grammars for text in texts)
        )

    def _is_a_person(self, name: _Name) -> bool:
        return is_person(self._text[name.start : name.end], self._scene.reading.scanner)

    def _in_title(self, content: Content) -> list[_Name]:
        field, title = content.title_field, content.title
        if field and self._prop in field.found:
            return self._split(field.start, field.end, IN_A_LINE)
        if title is None:
            return []
        start, end = title.position, title.evidence.end or 0
        label = self._label_in(start, end)
        names = self._split(start, label.start if label else end, IN_A_TITLE)
        names = [replace(names[0], leads=True)] if len(names) == 1 else names
        labelled = self._split(label.end, end, IN_A_LINE) if label else []
        return [*names, *(replace(name, look=SURE_LOOK) for name in labelled)]

    def _label_in(self, start: int, end: int) -> Span | None:
        """The first separator that is also a label, such as 'w/'. Commas part the names after it."""
        for joint in self._grammars["name_separator"].find(self._text[start:end]):
            words = self._scene.words.in_text(joint.text)
            if joint.weight >= IN_A_TITLE and any(word.term == self._prop.iri for word in words):
                return Span(start + joint.start, start + joint.end)
        return None

    def _in_field(self, field: Field, content: Content) -> Iterator[Statement]:
        title = content.title_field
        if field is title or len(field.text) > 2 * MAX_FIELD_LENGTH or field.line.level == LABEL_LINE:
            return
        is_announced = field.labelled or self._prop in field.found
        role = field.role
        if not is_announced and role in (None, self._prop) and self._is_no_title(field):
            return
        if role is self._prop:
            supports = field.text[0] == "+" or (field.labelled and self._is_support(field))
            for name in self._split(field.start, field.end, IN_A_LINE if self._prop in field.found else AFTER_A_LABEL):
                yield self._statement(name, "label" if field.labelled else "line", LABELLED, labelled=supports)
        elif role is None and title and 0 < field.line.index - title.line.index <= MAX_LINES_BELOW:
            yield from self._unlabelled(field, title)

    def _is_no_title(self, field: Field) -> bool:
        """What could be no title is no name either: a button, or the next month's heading."""
        return not self._scene.looks.is_a_title_anywhere(field.text)

    def _unlabelled(self, field: Field, title: Field) -> Iterator[Statement]:
        """A row of names, or one that is set like the title. A person who is only stressed or linked is doubtful."""
        stands_out = field.marked or (field.line.linked and not title.line.linked)
        if not stands_out and (
            field.text.endswith(".") or not self._grammars["name_separator"].find(field.text, IN_A_LINE)
        ):
            return
        names = self._split(field.start, field.end, IN_A_LINE)
        people = [name for name in names if self._is_a_person(name)]
        enough = len(names) > max(1 if field.marked or people else 2, field.text.count(","))
        is_a_row = enough and not field.text.endswith(".") and any(self._text[name.start].isupper() for name in names)
        if is_a_row or (field.marked and field.shape == title.shape):
            yield from (self._statement(name, "emphasis", A_PERSON) for name in names)
        elif stands_out:
            yield from (self._statement(name, "emphasis", DOUBTFUL) for name in people)

    def _is_support(self, field: Field) -> bool:
        """Its label would also join two names in a title."""
        label = " " + self._text[max(field.start - MAX_LABEL_LENGTH, 0) : field.start].replace("\n", " ")
        return any(
            joint.end >= len(label) - 1 and joint.weight >= 1 for joint in self._grammars["name_separator"].find(label)
        )

    def _split(self, start: int, end: int, least: float) -> list[_Name]:
        if not (joints := self._grammars["name_separator"].find(self._text[start:end], least)):
            return [name] if (name := self._name_in(start, end)) else []
        cuts = [start, *(start + edge for joint in joints for edge in (joint.start, joint.end)), end]
        return [name for span in zip(cuts[::2], cuts[1::2], strict=True) if (name := self._name_in(*span))]

    def _name_in(self, start: int, end: int) -> _Name | None:
        text = self._text[start:end].rstrip(" :.…&")
        if self._scene.kind.is_a_placeholder(text):
            return None
        if not self._prop.grammars:
            return _Name(start, start + len(text), DOUBTFUL) if text else None
        found = (match for name in self._prop.grammars for match in self._grammars[name].find(text))
        return next((_Name(start + match.start, start + match.end, match.weight) for match in found), None)

    def _listed(self, content: Content) -> Iterator[Statement]:
        """The user's names, as whole words, in the title and in the short fields; as the list spells them."""
        if not self._known:
            return
        roles = (None, self._prop, self._scene.kind.title)
        texts = {f.start: f.text for f in content.fields if len(f.text) <= MAX_FIELD_LENGTH and f.role in roles}
        if content.title:
            texts.setdefault(content.title.position, content.title.evidence.quote)
        for offset, text in texts.items():
            for index, start, end in _automaton(self._known).find_matches_as_indexes(searchable(text)):
                if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
                    evidence = self._scene.reading.evidence(offset + start, offset + end, "known name", KNOWN)
                    yield Statement(self._prop, self._known[index], evidence)

    def _statement(self, name: _Name, rule: str, weight: float, *, labelled: bool = False) -> Statement:
        evidence = self._scene.reading.evidence(name.start, name.end, rule, weight)
        return Statement(self._prop, evidence.quote, evidence, labelled=labelled)


def _is_part(name: Statement, known: Statement) -> bool:
    """A separator within a known name has cut it off."""
    start, end, length = known.position, known.evidence.end or 0, len(name.evidence.quote)
    return start <= name.position <= end - length and length < end - start and name.evidence.weight >= IN_A_BILL


def _is_a_bill(names: Sequence[_Name], others: Sequence[Statement]) -> bool:
    sure = [other for other in others if other.evidence.weight >= IN_A_BILL]
    has_support = 0 < len(sure) <= MAX_SUPPORT and sure[0].labelled
    return len(names) > 1 or any(has_support or name.look >= SURE_LOOK for name in names)
