"""A site without the values of excluded properties and the things of excluded classes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, time
from functools import cached_property
from urllib.parse import quote, unquote

from getess.abstracts.model import Evidence, Fact, PageSummary, Ref, Site, Thing, Value
from getess.knowledge import terms
from getess.store.exclusions import PERSON, Cover
from getess.store.masks import MASK, Mask, blotted, spells, unspelled
from getess.store.phrases import Key, folded_words, make_key
from getess.store.sought import name_keys

_BOOKKEEPING = (terms.TYPE, terms.KIND, terms.SOURCE)
_ROOT = re.compile(r"[a-z][a-z0-9+.-]*://[^/]*/")


class Redaction:
    def __init__(self, site: Site, cover: Cover, former_values: Iterable[str] = ()) -> None:
        """`former_values` are excluded ones that only the site's history still has."""
        self._site, self._cover, self._former = site, cover, set(former_values)
        self._things = {thing.iri: thing for thing in site.things}
        excluded = [fact for thing in site.things for fact in thing.facts if fact.property in cover.properties]
        self._copied = {fact.value for fact in excluded}
        self._doubted = {f.value for t in site.things for f in t.rejected if f.property in cover.properties}
        self.gone = self._gone()
        """The IRIs of the things that go."""
        self._struck = [
            (thing, fact)
            for thing in site.things
            for facts, lost in ((thing.facts, False), (thing.rejected, True))
            for fact in facts
            if fact.property not in _BOOKKEEPING and (thing.iri in self.gone or self._is_excluded(fact, lost=lost))
        ]
        self._iris: dict[str, str] = {}

    def site(self) -> Site:
        site = self._site
        if not (self._struck or self.gone or self._former):
            return site
        return Site(
            name=site.name,
            pages=tuple(map(self._page, site.pages)),
            things=tuple(self._thing(thing) for thing in site.things if thing.iri not in self.gone),
            abstracts=tuple(self.iri(head) for head in site.abstracts if head not in self.gone),
            refused=tuple(replace(refusal, url=self.iri(refusal.url)) for refusal in site.refused),
            dropped=tuple(map(self._evidence, site.dropped)),
            new_names=tuple(name for name in site.new_names if not self._any_value.occurs_in(name)),
        )

    @property
    def keeps_names(self) -> bool:
        return terms.NAME not in self._cover.properties

    # What goes

    def _is_excluded(self, fact: Fact, *, lost: bool = False) -> bool:
        is_copy = fact.value in self._copied or (lost and fact.value in self._doubted)
        target = self._things.get(fact.value.iri) if isinstance(fact.value, Ref) else None
        return (
            fact.property in self._cover.properties
            or (fact.property in self._cover.supers and is_copy)
            or (target is not None and not self._cover.classes.isdisjoint(target.classes))
        )

    def _gone(self) -> set[str]:
        """The things of excluded classes, and those that only an excluded fact led to."""
        pending = [self._things[head] for head in self._site.abstracts if head in self._things]
        reached: set[str] = set()
        while pending:
            thing = pending.pop()
            if thing.iri not in reached and self._cover.classes.isdisjoint(thing.classes):
                reached.add(thing.iri)
                targets = [f.value.iri for f in thing.facts if isinstance(f.value, Ref) and not self._is_excluded(f)]
                pending += [self._things[iri] for iri in targets if iri in self._things]
        return set(self._things) - reached

    # What is masked

    @cached_property
    def values(self) -> set[str]:
        return self._former | {fact.value for _, fact in self._struck if isinstance(fact.value, str)}

    @cached_property
    def _names(self) -> set[str]:
        people = (fact for thing, fact in self._struck if PERSON in thing.classes)
        return {str(fact.value) for fact in people if fact.property == terms.NAME}

    @cached_property
    def _name_keys(self) -> set[Key]:
        return {key for name in self._names for key in name_keys(name)}

    @cached_property
    def people(self) -> Mask:
        """A person's full name is masked in other facts too: many a firm bears its owner's."""
        return Mask((), self._name_keys)

    @cached_property
    def _any_value(self) -> Mask:
        return Mask(self.values, self._name_keys, min_letters=1)

    @cached_property
    def _places(self) -> list[tuple[Evidence, list[tuple[int, int]]]]:
        """Where in its quotes each value stands. Where a quote says it in other words, the whole of it counts."""
        places = []
        for _, fact in self._struck:
            if isinstance(fact.value, Ref) and fact.value.iri in self.gone:
                continue  # That thing's own facts say where it stands.
            own = Mask([fact.value] if isinstance(fact.value, str) else [], min_letters=1)
            for evidence in fact.evidence:
                places.append((evidence, list(own.spans(evidence.quote)) or [(0, len(evidence.quote))]))
        return places

    @cached_property
    def everywhere(self) -> Mask:
        """What no remaining fact says anyway. Evidence shows only some of the places where a value stands."""
        phrases = self.values | {name.split()[-1] for name in self._names if name.split()}
        phrases |= {evidence.quote[start:end] for evidence, spans in self._places for start, end in spans}
        said = "\n".join(
            self.people.apply(fact.value)
            for thing in self._site.things
            if thing.iri not in self.gone
            for fact in thing.facts
            if isinstance(fact.value, str) and not self._is_excluded(fact)
        )
        spans = Mask(phrases).spans(said)
        known = {make_key("plain", folded_words(said[start:end])) for start, end in spans}
        return Mask((p for p in phrases if make_key("plain", folded_words(p)) not in known), self._name_keys)

    @cached_property
    def _hidden(self) -> dict[str, set[int]]:
        """The masked offsets of each page, which hold for its quotes even where its text is no longer kept."""
        hidden = defaultdict(set)
        for page in self._site.pages:
            hidden[page.url] = {at for span in self.everywhere.spans(page.text) for at in range(*span)}
        for evidence, spans in self._places:
            if (offset := evidence.start) is not None:
                hidden[evidence.url].update(offset + at for span in spans for at in range(*span))
        return hidden

    @cached_property
    def _in_quotes(self) -> dict[str, list[tuple[int, int]]]:
        """The same for quotes that stand in no page's text."""
        found: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for evidence, spans in self._places:
            found[evidence.quote] += spans
        return found

    # What is left

    def _page(self, page: PageSummary) -> PageSummary:
        text = blotted(page.text, ((at, at + 1) for at in self._hidden[page.url] if at < len(page.text)))
        title = text[: len(page.title)] if page.text.startswith(page.title) else self.everywhere.apply(page.title)
        return replace(page, url=self.iri(page.url), title=title, text=text, links=tuple(map(self.iri, page.links)))

    def _thing(self, thing: Thing) -> Thing:
        facts = [self._fact(fact) for fact in thing.facts if not self._is_excluded(fact)]
        rejected = [
            self._fact(fact)
            for fact in thing.rejected
            if not self._is_excluded(fact, lost=True)
            if not (isinstance(fact.value, str) and self.everywhere.occurs_in(fact.value))
        ]
        facts = [fact for fact in facts if not (isinstance(fact.value, str) and _is_all_mask(fact.value))]
        return Thing(self.iri(thing.iri), thing.classes, tuple(facts), tuple(rejected))

    def _fact(self, fact: Fact) -> Fact:
        value = fact.value
        if isinstance(value, str):
            value = self.people.apply(value)
        elif isinstance(value, Ref) and (value.iri in self._things or not _is_a_term(value.iri, fact.property)):
            value = Ref(self.iri(value.iri))
        return Fact(fact.property, value, fact.confidence, tuple(map(self._evidence, fact.evidence)))

    def _evidence(self, evidence: Evidence) -> Evidence:
        text, offset = evidence.quote, evidence.start
        if offset is None:
            text = blotted(self.everywhere.apply(text), self._in_quotes.get(text, ()))
        else:
            hidden = self._hidden[evidence.url]
            text = text if evidence.url in self._with_text else self.everywhere.apply(text)
            text = blotted(text, ((at, at + 1) for at in range(len(text)) if offset + at in hidden))
        note = evidence.note and self.everywhere.apply(evidence.note)
        return replace(evidence, url=self.iri(evidence.url), quote=text, note=note)

    @cached_property
    def _with_text(self) -> set[str]:
        return {page.url for page in self._site.pages if page.text}

    @cached_property
    def _own_values(self) -> dict[str, list[str]]:
        """What each thing loses. Its IRI may have been made from that, and its parts' IRIs begin with its own."""
        lost: dict[str, list[str]] = defaultdict(list)
        for thing, fact in self._struck:
            lost[thing.iri] += _spellings(fact.value)
            if isinstance(fact.value, Ref) and (target := self._things.get(fact.value.iri)) and target.iri in self.gone:
                lost[thing.iri] += [str(part.value) for part in target.facts if part.property == terms.NAME]
        return lost

    def iri(self, iri: str) -> str:
        """With a digest for each step that spells an excluded value. The host stays: it is the site's name."""
        if iri not in self._iris:
            self._iris[iri] = self._unspelled(iri)
        return self._iris[iri]

    def former_iri(self, iri: str) -> str:
        """Of a thing that the site no longer has, nobody knows what values its IRI was made from."""
        root = self._root(iri)
        return self.iri(iri) if iri in self._things or iri == root else root + unspelled(iri)

    def _root(self, iri: str) -> str:
        before, site, _ = iri.partition(f"/{quote(self._site.name, safe=':', errors='replace')}/")
        return before + site if site else found[0] if (found := _ROOT.match(iri)) else iri

    def _unspelled(self, iri: str) -> str:
        root = self._root(iri)
        steps, path = [], root
        for step in re.split(r"([/?])", iri.removeprefix(root)):
            path += step
            is_telling = any(spells(step, value) for value in self._own_values.get(path, ()))
            steps.append(unspelled(step) if is_telling or self.everywhere.occurs_in(unquote(step)) else step)
        return root + "".join(steps)


def _spellings(value: Value) -> Iterator[str]:
    if isinstance(value, date | time):
        yield value.isoformat().partition("T")[0]
    elif not isinstance(value, Ref | bool):
        yield str(value)


def _is_a_term(iri: str, property_: str) -> bool:
    """Of an ontology. The URLs of pages have no fragment."""
    return property_ == terms.TYPE or "#" in iri or iri.startswith(terms.SCHEMA)


def _is_all_mask(text: str) -> bool:
    return MASK in text and not text.replace(MASK, "").strip()
