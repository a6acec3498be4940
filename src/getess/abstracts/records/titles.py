"""Which field of each record is its title: by the field's own signs, and by those of its slot."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from statistics import fmean

from getess.abstracts.reading import Reading
from getess.abstracts.records.fields import Field
from getess.abstracts.records.fillers import Filler, filler_at, is_in_a_control
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import MAX_FIELD_LENGTH, Looks
from getess.abstracts.records.rows import Content
from getess.abstracts.records.slots import align_fields
from getess.abstracts.records.statements import Statement
from getess.abstracts.records.states import without_phrases
from getess.abstracts.records.words import is_sentence
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain, plain_words
from getess.language.analysis import Span
from getess.structure.links import page_key
from getess.structure.records.regions import Anchor

# What speaks for a field as the title.
HEADING, PER_HEADING_LEVEL, TOP_HEADING, EMPHASIS, NAMED_ELEMENT, LABEL = 3.2, 0.2, 0.8, 1.5, 1.5, 4.0
LINK, SPELLS_ITS_LINK, NAMES_ITS_KIND, QUOTED, IN_THE_PAGES_TITLE = 0.7, 1.0, 0.8, 1.0, 2.0
# And against it.
OTHER_ROLE, BULLET, A_NAME, SHARED_LINK, SAME_IN_ALL = 5.0, 2.0, 0.7, 2.2, 2.0
SENTENCE, ENDS_IN_COLON, LOWER_CASE, IN_BRACKETS, STOCK_WORDS = 2.0, 1.5, 0.8, 2.0, 4.0
PER_FIELD_BEFORE, MAX_FIELDS_BEFORE = 0.35, 6
OWN_SHARE = 0.5
"""Of a field's score, this much is its own and the rest that of its slot."""
MIN_TITLE_LENGTH, LONG_TITLE, MAX_TITLE_LENGTH = 5, 70, 160
TITLE_WEIGHT, CUT_OFF_WEIGHT = 0.85, 0.5
MIN_SHARE_NUMBERED = 0.7

_TITLE_END = re.compile(r"\s[-–—]\s|\s\(")
_FULL_STOP = re.compile(r"(?:(?<=[a-zäöü]{4})|(?<=[\])]))\.\s(?=[A-ZÄÖÜ]\w+ \S)")
_BRACKETED = re.compile(r" ?\[[^\]]{1,20}\]")
_QUOTED = re.compile(r"[\"„“»]([^\"„“”»«]{3,80})[\"“”«]")
_NUMBERING = re.compile(r"(?:N[or]\.? ?|#)?[A-Z]?\d{1,3}[a-z]?(?:[.):] ?| (?:[-–|] )?)(?=[^\W\d]|[\"„“»])")
_STRESSED_NAME = re.compile(r"[A-ZÄÖÜ][^\d.]*")


@dataclass(slots=True)
class _Candidate:
    field: Field
    start: int
    end: int
    sense: str | None = None
    """`ditto` or `void`, as the grammar says."""
    filler: Filler | None = None
    score: float = 0.0


class Titles:
    def __init__(self, reading: Reading, kind: Kind, looks: Looks) -> None:
        self._reading, self._document, self._kind, self._looks = reading, reading.document, kind, looks
        self._sections = {iri for cue in kind.concept.cues for iri in cue.under} | {terms.HOME_PAGE, terms.CONTACT_PAGE}

    def choose(self, contents: Sequence[Content]) -> None:
        """Gives each record of a region its title."""
        align_fields(contents)
        candidates = self._without_fillers([self._candidates(content) for content in contents])
        of_slot = _slot_scores(candidates)
        earlier: Statement | None = None
        for content, found in zip(contents, candidates, strict=True):
            scores = _scores(found, of_slot)
            if found:
                content.title_score = max(scores)
                best = found[scores.index(content.title_score)]
                content.title_field, content.is_void = best.field, best.sense == "void"
                content.title = earlier if best.sense == "ditto" else None if best.sense else self._statement(best)
                if not content.in_prose:
                    content.statements = without_phrases(content.statements, Span(best.start, best.end))
            earlier = content.title
        if not self._kind.is_timed:
            _drop_numbering(contents)

    def _without_fillers(self, candidates: list[list[_Candidate]]) -> list[list[_Candidate]]:
        """One that is set like the other records' titles stays. So do stock words outside links, as a last resort."""
        fillers = [one for some in candidates for one in some if one.filler]
        if not fillers:
            return candidates
        sure = [[one for one in some if not one.filler] for some in candidates]
        of_slot = _slot_scores(sure)
        titles = (max(zip(_scores(some, of_slot), some, strict=True), key=itemgetter(0))[1] for some in sure if some)
        settings = {self._setting(title) for title in titles if title.field.slot is not None}
        for one in fillers:
            if self._setting(one) in settings:
                one.filler = None
            elif one.filler is Filler.STOCK_WORDS and not one.field.line.is_heading:
                one.score -= STOCK_WORDS
        return [[one for one in some if one.filler in (None, Filler.STOCK_WORDS)] for some in candidates]

    def _setting(self, candidate: _Candidate) -> tuple[int | None, bool]:
        return candidate.field.slot, is_in_a_control(self._document, candidate.start)

    def _candidates(self, content: Content) -> list[_Candidate]:
        if content.spot and content.spot.is_a_title:
            return self._at_the_anchor(content.fields, content.spot.anchor)
        return self._among(content.fields, in_prose=content.in_prose)

    def _at_the_anchor(self, fields: Sequence[Field], anchor: Anchor) -> list[_Candidate]:
        """An anchor that fills its line may hold other fields too."""
        own = [field for field in fields if field.start < anchor.end and anchor.start < field.end]
        line = self._document.line_at(anchor.start)
        if (anchor.start, anchor.end) == (line.start, line.end):
            found = self._among(own, in_prose=False)
            return [replace(found[0], filler=None)] if len(found) == 1 else found
        return [_Candidate(field, anchor.start, anchor.end) for field in own[:1]]

    def _among(self, fields: Sequence[Field], *, in_prose: bool) -> list[_Candidate]:
        top = min((field.line.level for field in fields if field.line.is_heading and not field.role), default=-1)
        found = [one for field in fields if (one := self._candidate(field, in_prose=in_prose))]
        before = 0
        for one in found:
            one.score = self._signs(one) + TOP_HEADING * (one.field.line.level == top) - PER_FIELD_BEFORE * before
            is_a_rival = not one.filler and one.field.role in (None, self._kind.names, self._kind.title)
            before = min(MAX_FIELDS_BEFORE, before + is_a_rival)
        return found

    def _candidate(self, field: Field, *, in_prose: bool) -> _Candidate | None:
        """A plain line may run on after its title."""
        text, set_off = field.text, field.marked or field.line.linked
        if field.amid_words or self._heads_a_section(field):
            return None
        if in_prose or (not set_off and text[0].islower() and is_sentence(text)):
            return self._within_a_sentence(field)
        if not set_off and (stop := _FULL_STOP.search(text, 0, MAX_TITLE_LENGTH)):
            text = text[: stop.start()]
        if (
            not set_off
            and len(text) > LONG_TITLE
            and (stop := _TITLE_END.search(text, MIN_TITLE_LENGTH, MAX_TITLE_LENGTH))
        ):
            text = text[: stop.start()]
        if len(text) > (MAX_FIELD_LENGTH if set_off else MAX_TITLE_LENGTH):
            return self._within_a_sentence(field)
        if found := self._looks.title(text):
            start, is_filler = field.start, self._looks.is_filler(text)
            filler = filler_at(self._document, self._kind, start, start + len(text)) if is_filler else None
            return _Candidate(field, start + found.start, start + found.end, found.fields.get("sense"), filler)
        return None

    def _heads_a_section(self, field: Field) -> bool:
        """'Termine', or 'Programm im Mai 2026'."""
        analysis, rest = self._reading.analysis, field.text
        for mention in analysis.mentions(Use.HEADING, field.line):
            if mention.term in self._sections and field.start <= mention.start < field.end:
                rest = rest.replace(analysis.quote(mention), " ")
        if rest == field.text:
            return False
        return not plain_words(rest) or rest.strip(" :").isdigit() or not self._looks.is_a_title_anywhere(rest)

    def _within_a_sentence(self, field: Field) -> _Candidate | None:
        """What is stressed, else what is quoted, else the words that name a thing of the class."""
        named, quoted = self._looks.title_within(field.text), _QUOTED.search(field.text)
        for box in self._document.boxes_in(field.start, field.end):
            text = self._document.text[box.start : box.end]
            is_a_name = box.tag in ("b", "strong", "em", "a") and _STRESSED_NAME.fullmatch(text)
            is_a_button = box.tag == "a" and self._looks.is_filler(text)
            if (
                is_a_name
                and not is_a_button
                and self._looks.title(text)
                and (not named or field.start + named.start < box.end)
            ):
                return _Candidate(field, box.start, box.end)
        if quoted and not (named and named.end >= quoted.end()):
            return _Candidate(field, field.start + quoted.start(1), field.start + quoted.end(1))
        return _Candidate(field, field.start + named.start, field.start + named.end) if named else None

    def _signs(self, candidate: _Candidate) -> float:
        field, text = candidate.field, self._document.text[candidate.start : candidate.end]
        title, names, line, roles = self._kind.title, self._kind.names, field.line, field.roles
        other_role = max([weight for prop, weight in roles.items() if prop is not title and prop is not names] or [0])
        score = HEADING - PER_HEADING_LEVEL * line.level if line.is_heading else EMPHASIS * field.marked
        score += NAMED_ELEMENT * bool(title.element_names & field.words)
        score += LABEL * roles.get(title, 0)
        score += NAMES_ITS_KIND * bool(not other_role and not field.marked and self._looks.title_within(text))
        score += QUOTED * bool(_QUOTED.fullmatch(field.text))
        score += IN_THE_PAGES_TITLE * (line.level == 1 and plain(text) in plain(self._document.title))
        score += self._of_its_link(candidate, text)
        score -= OTHER_ROLE * other_role
        if names in roles:
            score -= (
                OTHER_ROLE if field.labelled else BULLET if field.text[0] in "+/" else A_NAME * (field.text[0] != '"')
            )
        if found := self._looks.title(field.text):
            score -= OTHER_ROLE * (1 - found.weight)
        in_a_description = len(field.text) > MAX_TITLE_LENGTH and not field.marked and candidate.start > field.start
        score -= SENTENCE * (in_a_description or is_sentence(text))
        score -= ENDS_IN_COLON * field.text.endswith(":")
        score -= LOWER_CASE * (text[0].islower() and not field.marked)
        score -= IN_BRACKETS * (text[0] == "(" and text[-1] == ")")
        return score - max(0, len(field.text) - LONG_TITLE) / MAX_FIELD_LENGTH

    def _of_its_link(self, candidate: _Candidate, text: str) -> float:
        if (link := self._document.link_at(candidate.start)) is None:
            return 0
        words, path = [word for word in plain_words(text) if len(word) > 2], plain("".join(page_key(link.url)[1:]))
        is_spelled = sum(word in path for word in words) > len(words) / 2
        is_shared = not candidate.field.marked and self._links_off_the_site[link.url] > 2
        return LINK + SPELLS_ITS_LINK * is_spelled - SHARED_LINK * is_shared

    @cached_property
    def _links_off_the_site(self) -> Counter[str]:
        host = page_key(self._document.url)[0]
        return Counter(link.url for link in self._document.links if host not in link.url)

    def _statement(self, candidate: _Candidate) -> Statement:
        start, link_at = candidate.start, self._document.link_at

        def without_a_button(bracketed: re.Match[str]) -> str:
            return "" if link_at(start + bracketed.end() - 2) and not link_at(start) else bracketed[0]

        text = _BRACKETED.sub(without_a_button, self._document.text[start : candidate.end].replace("\n", " "))
        weight = CUT_OFF_WEIGHT if text.endswith(("…", "...")) else TITLE_WEIGHT
        return Statement(self._kind.title, text, self._reading.evidence(start, candidate.end, "title", weight))


def _drop_numbering(contents: Sequence[Content]) -> None:
    """One title that begins with a number keeps it. Where most do, and each with another, they are only counted."""
    found = {c: number[0] for c in contents if c.title and (number := _NUMBERING.match(str(c.title.value)))}
    if len(set(found.values())) >= max(2, MIN_SHARE_NUMBERED * len(contents)):
        for content, prefix in found.items():
            assert content.title
            content.title = replace(content.title, value=str(content.title.value).removeprefix(prefix))


def _scores(found: Sequence[_Candidate], of_slot: Mapping[int | None, float]) -> list[float]:
    return [OWN_SHARE * c.score + (1 - OWN_SHARE) * of_slot.get(c.field.slot, c.score) for c in found]


def _slot_scores(candidates: Sequence[Sequence[_Candidate]]) -> dict[int | None, float]:
    """A title's slot is filled in every record, and each time with other words."""
    by_slot: dict[int | None, list[_Candidate]] = defaultdict(list)
    for candidate in (one for some in candidates for one in some if one.field.slot is not None):
        by_slot[candidate.field.slot].append(candidate)
    scores = {}
    for slot, found in by_slot.items():
        sameness = 1 - len({candidate.field.text for candidate in found}) / len(found)
        scores[slot] = fmean(c.score for c in found) - SAME_IN_ALL * sameness**2 + len(found) / len(candidates) - 1
    return scores
