"""The lines of a page that may be the titles of records, in groups of those that are set alike."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from getess.abstracts.records.elements import element_words, header_terms
from getess.abstracts.records.fillers import filler_at
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.titles import MAX_TITLE_LENGTH
from getess.abstracts.records.words import MAX_SEARCHED, is_sentence
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain_words
from getess.knowledge.terms import PLAIN_TITLE
from getess.language.analysis import Span
from getess.structure.document import EMPHASISED_LINE, Line, Zone
from getess.structure.records.nodes import first_name
from getess.structure.records.regions import Anchor
from getess.structure.zones import zone_of

MAX_SECTION_WORDS = 4
SURE_MATCH = 0.9
BY_LABEL = 1.0


class Setting(IntEnum):
    """How a line is set off."""

    PLAIN = 0
    LINKED = 1
    STRESSED = 2
    HEADING = 3


@dataclass(frozen=True, slots=True, eq=False)
class Headline:
    line: Line
    anchor: Anchor
    setting: Setting
    strength: float
    """How much its words or its label say that it names a thing of the class; 0 where only its place can."""

    @property
    def words(self) -> frozenset[str]:
        assert isinstance(self.anchor.key, frozenset)
        return self.anchor.key


class Headlines:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._document, self._kind = scene, scene.document, scene.kind
        grammars = scene.kind.knowledge.grammars
        self._cues = [(cue.weight, [grammars[name] for name in cue.grammars]) for cue in scene.kind.concept.cues]
        pages = {iri for iri, context in scene.kind.knowledge.ontology.contexts.items() if context.page_kind}
        self._sections = pages.union(*(cue.under for cue in scene.kind.concept.cues))
        self._own = [name for name in scene.kind.title.grammars if name != PLAIN_TITLE]

    @cached_property
    def all(self) -> list[Headline]:
        """What looks like a button or a size is one where it heads the page, or is set like lines that do not."""
        found = [one for line in self._document.lines[1:] if self._is_in_the_body(line) and (one := self._of(line))]
        fillers = {one for one in found if one.line.level != 1 and self._is_filler(one)}
        sure = Counter(self._look(one) for one in found if one not in fillers)
        repeats = Counter(one.words for one in fillers)

        def is_a_peer(one: Headline) -> bool:
            # A link that leads on from a list of links is set like them: 'Alle anzeigen'.
            leads_on = one.setting is Setting.LINKED and len(one.words) > 1
            return sure[self._look(one)] > 1 and repeats[one.words] == 1 and not leads_on

        return [one for one in found if one not in fillers or is_a_peer(one)]

    def groups(self) -> Iterator[list[Headline]]:
        found: dict[Hashable, list[Headline]] = defaultdict(list)
        for one in self.all:
            if one.strength or self._may_begin_a_record(one):
                found[self._look(one)].append(one)
        return iter(found.values())

    def _look(self, one: Headline) -> Hashable:
        block, cell = self._document.blocks[one.line.block], one.line.cell
        return block.path, first_name(block.names), one.setting, cell and cell.column

    def _is_filler(self, one: Headline) -> bool:
        start, end = one.anchor.start, one.anchor.end
        if one.strength or not self._scene.looks.is_filler(self._document.text[start:end]):
            return False
        return filler_at(self._document, self._kind, start, end) is not None

    def _is_in_the_body(self, line: Line) -> bool:
        """Short links in a row look like a menu, and may be the list itself."""
        if line.zone is Zone.NAVIGATION and line.index not in self._scene.reading.template:
            return not any(zone_of(block.tag, block.names, {}) for block in self._document.ancestors(line))
        return line.zone in (Zone.MAIN, Zone.CONTROL) and len(line.text) <= MAX_SEARCHED

    def _of(self, line: Line) -> Headline | None:
        if self._goes_on(self._document.lines[line.index - 1]):
            return None
        whole = Span(line.start, self._document.lines[line.index + self._goes_on(line)].end)
        span = self._labelled(line) or self._named_within(line) or whole
        text, is_whole = self._document.text[span.start : span.end].replace("\n", " "), span is whole
        if len(text) > MAX_TITLE_LENGTH or (is_whole and not self._scene.looks.title(text)):
            return None
        strength = self._strength(text) + BY_LABEL * (not is_whole or self._is_announced(line))
        if strength < 0 or (is_whole and (self._is_something_else(line, strength) or is_sentence(text))):
            return None
        if not strength and (line.index in self._scene.reading.template or text.endswith((":", "?"))):
            return None
        return Headline(line, Anchor(span.start, span.end, frozenset(plain_words(text))), self._setting(line), strength)

    def _goes_on(self, line: Line) -> bool:
        """A heading is broken into two lines, of which the second is no subtitle and no fact."""
        document = self._document
        if not line.is_heading or document.blocks[line.block].lines != range(line.index, line.index + 2):
            return False
        second = document.lines[line.index + 1]
        is_apart = any(box.start == second.start and box.tag == "small" for box in document.boxes_at(second.start))
        says_more = self._scene.words.in_text(second.text) or self._scene.looks.roles(second.text)
        return not is_apart and not says_more and self._strength(second.text) >= self._strength(line.text)

    def _strength(self, text: str) -> float:
        matched = [weight for weight, grammars in self._cues if any(grammar.find(text) for grammar in grammars)]
        own = [value.weight for name in self._own for value in self._scene.reading.scanner.in_text(name, text)]
        return -1 if min(matched, default=0) < 0 else sum(matched) + (max(own, default=0) >= SURE_MATCH)

    def _labelled(self, line: Line) -> Span | None:
        """'Position: Koch'."""
        label, colon, rest = line.text.partition(": ")
        return Span(line.end - len(rest), line.end) if colon and self._is_the_titles_label(label) else None

    def _named_within(self, line: Line) -> Span | None:
        """What the title's grammar finds in a sentence."""
        found = self._scene.looks.title_within(line.text)
        return Span(line.start + found.start, line.start + found.end) if found else None

    def _is_announced(self, line: Line) -> bool:
        """By the header of its column, or by a label before it."""
        if self._kind.title.iri in header_terms(self._scene.reading, line, self._scene.words):
            return True
        before = self._document.lines[line.index - 1]
        return self._is_the_titles_label(before.text.rstrip(":")) and not self._terms_of(line.text)

    def _is_the_titles_label(self, text: str) -> bool:
        return self._kind.title.iri in self._terms_of(text)

    def _terms_of(self, text: str) -> set[str]:
        """The properties and options that have all of it as a word."""
        found = (m for m in self._scene.words.in_text(text) if m.use is Use.INDICATOR or m.term in self._kind.states)
        return {m.term for m in found if m.start == 0 and m.end >= len(text) - 1}

    def _is_something_else(self, line: Line, strength: float) -> bool:
        """A label, an option, the site's name, or a heading such as 'Kontakt'."""
        reading, label = self._scene.reading, line.text.partition(":")[0]
        if self._terms_of(label) or reading.site_name.is_surely(line.text):
            return True
        opened = [m for m in reading.analysis.mentions(Use.HEADING, line) if m.term in self._sections]
        if not strength:
            is_short = len(line.text.split()) <= MAX_SECTION_WORDS
            return bool((opened and is_short) or self._scene.looks.roles(line.text))
        return any(mention.end - mention.start == len(line.text) for mention in opened)

    def _setting(self, line: Line) -> Setting:
        document = self._document
        if line.is_heading:
            return Setting.HEADING
        is_named = self._kind.title.element_names & element_words(document, line.start, line.start + 1)
        is_a_button = document.blocks[line.block].tag == "button"
        if line.level == EMPHASISED_LINE or document.is_emphasised(line.start) or is_named or is_a_button:
            return Setting.STRESSED
        return Setting.LINKED if document.link_at(line.start) else Setting.PLAIN

    def _may_begin_a_record(self, one: Headline) -> bool:
        """A plain line does so as the first of an item, a row or a box."""
        line, blocks = one.line, self._document.blocks
        own = blocks[line.block]
        if one.setting > Setting.PLAIN or own.parent is None:
            return one.setting > Setting.PLAIN
        box = own if len(own.lines) > 1 or own.tag == "li" else blocks[own.parent]
        return box.lines[0] == line.index or (line.opens and len(own.lines) > 1)
