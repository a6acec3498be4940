"""Which of the lines that are set alike are the titles of a list: those that name a thing or head like facts."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from getess.abstracts.records.context import PageContext
from getess.abstracts.records.headlines import Headline, Headlines, Setting
from getess.abstracts.records.kind import CONTACT_TYPES
from getess.abstracts.records.reach import card_of, record_below
from getess.abstracts.records.region import DataRegion
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.knowledge.terms import PLAIN_TITLE
from getess.structure.records.regions import Record, find_records

MOST = 0.6
MAX_PLAIN_STATEMENT = 100
"""In a longer line, a value without a label shows no pattern: prose mentions anything."""
OWN_LINK = "link"


@dataclass(frozen=True, eq=False)
class TitledList:
    titles: Sequence[Headline]
    records: Sequence[Record]
    usual: frozenset[str]
    """The properties that most of its records have, and `OWN_LINK` if they link to pages of their own."""

    @property
    def strength(self) -> float:
        return max(title.strength for title in self.titles)

    @property
    def setting(self) -> Setting:
        return self.titles[0].setting


class Peers:
    def __init__(self, scene: Scene, headlines: Headlines, around: PageContext) -> None:
        self._scene, self._document, self._around = scene, scene.document, around
        self._named = [one for one in headlines.all if one.strength]
        self._properties = scene.kind.knowledge.ontology.properties
        self._every_title_matches = PLAIN_TITLE not in (scene.kind.title.grammars or [PLAIN_TITLE])

    def list_of(self, group: Sequence[Headline]) -> TitledList | None:
        """Where neither words nor facts tell, it has all the lines, and nothing is usual in it."""
        named = [one for one in group if one.strength and not self._is_a_stray_item(one, group)]
        repeats = Counter(one.words for one in group)
        others = [one for one in group if not one.strength and repeats[one.words] <= max(1, len(group) / 4)]
        members = sorted([*named, *others], key=lambda one: one.line.index)
        if not named and len(members) < max(2, MOST * len(group)):
            return None
        facts = dict(zip(members, self._facts(self.records(members)), strict=True))
        counts = Counter(fact for one in named or members for fact in facts[one])
        needed = max(1 if named else 2, MOST * len(named or members))
        usual = frozenset(fact for fact, count in counts.items() if count >= needed)
        is_told = any(iri == OWN_LINK or not self._properties[iri].inherited for iri in usual)
        if not is_told and len(named) > 1 and all(map(self._is_a_subtitle, named)):
            return None
        sure = named or [one for one in members if facts[one] & usual]
        items = self._items(members)
        lists = Counter(items[one] for one in sure if one in items)
        sizes = Counter(items.values())

        def belongs(one: Headline) -> bool:
            is_among_them = one in items and lists[items[one]] >= sizes[items[one]] / 2
            shared = facts[one] & usual
            fits = bool(named) and self._every_title_matches
            return bool(one.strength or fits or is_among_them or len(shared) > len(usual) / 2 or (shared and not named))

        kept = [one for one in members if belongs(one)] or members
        return TitledList(kept, self.records(kept), usual)

    def records(self, titles: Sequence[Headline]) -> list[Record]:
        """None reaches over another title that is as sure as its own, however that is set."""
        if len(titles) > 1:
            found = find_records(self._document, [title.anchor for title in titles])
        else:
            found = [record_below(self._document, titles[0].anchor, with_peers=titles[0].strength > 0)]
        for title, record in zip(titles, found, strict=True):
            for other in (
                self._named[bisect_right(self._named, title.line.index, key=_index) :] if title.strength else ()
            ):
                if other.line.start >= record.end:
                    break
                is_a_peer = other.setting >= min(title.setting, Setting.STRESSED) or other.strength > title.strength
                if is_a_peer and other.strength >= title.strength and not is_alike(title, other):
                    record.end = other.line.start - 1
        return found

    def facts(self, content: Content, *, telling: bool = False) -> set[str]:
        """The properties that it plainly states. Any part of a page may give contact data, which are not `telling`."""
        kind, line_at = self._scene.kind, self._document.line_at
        stated = [s for s in content.statements if s.labelled or len(line_at(s.position).text) <= MAX_PLAIN_STATEMENT]
        props = {s.prop for s in stated if s.evidence.start is not None or kind.type_of(s.prop) in CONTACT_TYPES}
        props |= {f.role for f in content.fields if f.role and f is not content.title_field and not f.amid_words}
        props -= {prop for prop in props if telling and (kind.type_of(prop) in CONTACT_TYPES or prop.inherited)}
        return {prop.iri for prop in props if prop is not kind.title} | ({OWN_LINK} if content.link else set())

    def _facts(self, records: Sequence[Record]) -> list[set[str]]:
        region = DataRegion(self._scene, records, self._around, in_prose=False, is_main=False)
        found = {content.span.start: self.facts(content) for content in region.contents}
        return [found.get(record.start, set()) for record in records]

    def _items(self, titles: Sequence[Headline]) -> dict[Headline, int | None]:
        """For those that have a card to themselves, the block in which that stands."""
        cards = {title: card for title in titles if (card := card_of(self._document, title.line))}
        shared = Counter(card.lines for card in cards.values())
        return {title: card.parent for title, card in cards.items() if shared[card.lines] == 1}

    def _is_a_subtitle(self, title: Headline) -> bool:
        """As the trade is under a person's name."""
        return title.setting is Setting.PLAIN and title.line.heading == title.line.index - 1

    def _is_a_stray_item(self, title: Headline, group: Sequence[Headline]) -> bool:
        """One plain item among others may name anything: a trade among the requirements of a job."""
        item = card_of(self._document, title.line)
        if title.setting > Setting.PLAIN or item is None or item.parent is None or item.tag != "li":
            return False
        parent = self._document.blocks[item.parent]
        return sum(bool(one.strength) and one.line.index in parent.lines for one in group) <= parent.children / 2


def is_alike(one: Headline, other: Headline) -> bool:
    """One says the other again, at more length."""
    return one.words <= other.words or other.words <= one.words


def _index(title: Headline) -> int:
    return title.line.index
