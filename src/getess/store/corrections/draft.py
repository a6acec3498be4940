"""A site's things while corrections are laid over them, and the few ways in which their facts can change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from getess.abstracts.model import Evidence, Fact, Ref, Site, Thing, Value
from getess.knowledge import terms
from getess.store.corrections.locate import base_of, kin_of
from getess.store.corrections.model import Part, Said, is_borrowed
from getess.store.corrections.wording import said, text_of


class Draft:
    def __init__(self, site: Site) -> None:
        self.read, self.base = site, base_of(site)
        self.things = {thing.iri: thing for thing in site.things}
        self.known = dict(self.things)
        """Each as it was read, or as a correction made it."""
        self._gone: dict[str, Evidence] = {}
        self._words: dict[str, Said] = {}
        self.borrowing: dict[str, set[str]] = defaultdict(set)
        """By property, the things that have borrowed its value."""
        for thing in site.things:
            for fact in filter(is_borrowed, thing.facts):
                self.borrowing[fact.property].add(thing.iri)
        self.borrowers = set[str]().union(*self.borrowing.values())

    def said(self, value: Value | Part) -> Said:
        if not (isinstance(value, Ref) and value.iri in self.known):
            return said(value, self.known)
        if value.iri not in self._words:
            self._words[value.iri] = said(value, self.known)
        return self._words[value.iri]

    def facts(self, iri: str, properties: Iterable[str]) -> list[Fact]:
        return [fact for fact in self.things[iri].facts if fact.property in properties]

    def strike(self, iri: str, is_wrong: Callable[[Fact], bool], why: Evidence) -> list[Fact]:
        """Gives the facts that have become rejected values. One that had lost anyway loses all its confidence."""
        thing, against = self.things[iri], replace(why, weight=-why.weight)
        struck = list(filter(is_wrong, thing.facts))
        rejected = {(fact.property, fact.value): fact for fact in thing.rejected}
        for fact in (*filter(is_wrong, thing.rejected), *struck):
            # A part that lost does not exist, so its words stand for it.
            is_a_part = isinstance(fact.value, Ref) and fact.value.iri in self.known
            value = text_of(fact.value, self.known) if is_a_part else fact.value
            reasons = tuple(dict.fromkeys((*fact.evidence, against)))
            rejected[fact.property, value] = Fact(fact.property, value, 0.0, reasons)
        kept = tuple(fact for fact in thing.facts if fact not in struck)
        self.things[iri] = replace(thing, facts=kept, rejected=tuple(rejected.values()))
        return struck

    def withdraw(self, iri: str, is_meant: Callable[[Fact], bool]) -> None:
        """Without a trace: no page said them."""
        thing = self.things[iri]
        self.things[iri] = replace(thing, facts=tuple(fact for fact in thing.facts if not is_meant(fact)))

    def put(self, iri: str, prop: str, value: Value, why: Evidence, *, instead_of: Fact | None = None) -> None:
        """What the pages say for it stays its evidence. A fact that is only moved is no surer than it was."""
        thing = self.things[iri]
        same = [fact for fact in (*thing.facts, *thing.rejected) if (fact.property, fact.value) == (prop, value)]
        reasons = [reason for fact in same for reason in fact.evidence if reason.url != why.url]
        facts, rejected = (tuple(fact for fact in some if fact not in same) for some in (thing.facts, thing.rejected))
        confidence, earlier = (instead_of.confidence, instead_of.evidence) if instead_of else (1.0, ())
        new = Fact(prop, value, confidence, tuple(dict.fromkeys((why, *reasons, *earlier))))
        self.things[iri] = replace(thing, facts=(*facts, new), rejected=rejected)

    def vouch_for(self, iri: str, why: Evidence) -> None:
        """The words that were confirmed are the part's own facts, which a minimum of confidence would leave out."""
        facts = self.things[iri].facts
        is_named = any(fact.property == terms.NAME for fact in facts)
        for fact in facts:
            if fact.property in (terms.TYPE, terms.KIND, terms.NAME) or not is_named:
                self.put(iri, fact.property, fact.value, why)

    def made(self, value: Value | Part, owner: str, why: Evidence) -> Value:
        """A part that the site already has is used again."""
        if not isinstance(value, Part):
            return value
        head = next((head for head in self.read.abstracts if f"{owner}/".startswith(f"{head}/")), owner)
        wanted = {"site": self.base, "head": f"{head}/", "owner": f"{owner}/"}[value.under] + value.path
        words = self.said(value)
        for other in kin_of(wanted, self.known):
            if self.said(Ref(other.iri)) == words:
                return Ref(other.iri)
        iri = next(one for n in count(1) if (one := wanted + (f"_{n}" if n > 1 else "")) not in self.things)
        self.things[iri] = Thing(iri, value.classes, ())
        for prop, inner in ((terms.TYPE, Ref(value.classes[0])), *value.facts):
            self.put(iri, prop, self.made(inner, iri, why), why)
        self.known[iri] = self.things[iri]
        return Ref(iri)

    def remove(self, iri: str, why: Evidence) -> None:
        self._gone[iri] = why

    def site(self) -> Site:
        """Without what was removed, and the parts that nothing leads to any more."""
        for thing in list(self.things.values()):
            for link in thing.facts:
                if isinstance(link.value, Ref) and (why := self._gone.get(link.value.iri)):
                    self.strike(thing.iri, link.__eq__, why)
        heads = tuple(head for head in self.read.abstracts if head not in self._gone)
        reached, waiting = set(heads), [head for head in heads if head in self.things]
        for iri in waiting:
            for fact in self.things[iri].facts:
                if isinstance(fact.value, Ref) and fact.value.iri in self.things and fact.value.iri not in reached:
                    reached.add(fact.value.iri)
                    waiting.append(fact.value.iri)
        things = tuple(thing for iri, thing in self.things.items() if iri in reached)
        dropped = (replace(why, weight=-why.weight) for why in self._gone.values())
        return replace(self.read, things=things, abstracts=heads, dropped=(*self.read.dropped, *dropped))
