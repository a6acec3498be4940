"""The facts of each abstract, and the claims that lost to them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from getess.abstracts.claims import Claim, Node
from getess.abstracts.model import Evidence, Fact, Ref, Thing, Value
from getess.abstracts.resolve import Verdict
from getess.abstracts.trace import Cause, Defeat, Lost, Passed, Resolution
from getess.export.tables import plain
from getess.export.trees import name_of
from getess.knowledge import terms
from getess.workbench.explain.model import Decision, Status
from getess.workbench.explain.recording import Recording
from getess.workbench.explain.wording import figure, listed, quoted, shortened

_BOOKKEEPING = (terms.TYPE, terms.KIND, terms.SOURCE)


class Facts:
    """Winners are taken from the site itself, so they are what `extract` gives."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._vocabulary = recording, recording.vocabulary
        self._ontology, self._base = recording.knowledge.ontology, recording.trace.site_iri
        self.things = {thing.iri: thing for thing in recording.site.things}
        self._heads = set(recording.site.abstracts)
        self._decided: dict[str, tuple[Decision, ...]] = {}
        self._lost: dict[str, dict[tuple[str, str], Lost]] = defaultdict(dict)
        for roots, resolution in recording.trace.resolutions.items():
            for lost in _final(resolution) if roots and self._stands(roots[0]) else ():
                self._lost[self._base + lost.node.path][lost.verdict.property, lost.verdict.key] = lost

    def of(self, thing: Thing, subject: str) -> tuple[Decision, ...]:
        """The name, then by property, winners first."""
        if thing.iri not in self._decided:
            self._decided[thing.iri] = ()  # Parts may lead back to one another.
            own = [fact for fact in thing.facts if fact.property not in _BOOKKEEPING]
            aliases = {alias for fact in own for alias in self._ontology.aliases.get(fact.property, ())}
            found = [self._won(fact, subject) for fact in self._distinct(own) if fact.property not in aliases]
            found += [self._loser(lost, subject) for lost in self._lost[thing.iri].values()]
            found.sort(key=lambda d: (not self._is_a_name(d.terms[0]), terms.local_name(d.terms[0]), d.terms))
            self._decided[thing.iri] = tuple(found)
        return self._decided[thing.iri]

    def orphans(self) -> Iterator[Decision]:
        """Claims on things that do not exist."""
        name = self._vocabulary.name
        for roots, resolution in self._recording.trace.resolutions.items():
            stands = bool(roots) and self._stands(roots[0])
            said = {claim.evidence for claim in resolution.claims if isinstance(claim.value, Node)}
            groups: dict[tuple[Node, str, str], list[Claim]] = defaultdict(list)
            for claim in resolution.claims:
                is_a_field = claim.evidence in said and not isinstance(claim.value, Node)
                if claim.subject.concept and not is_a_field and not (stands and claim.subject in resolution.verdicts):
                    groups[claim.subject, claim.property, self._claimed(claim.value, claim.evidence)].append(claim)
            for (node, prop, value), claims in groups.items():
                reason = f"claimed for a thing of {name(node.concept)} that lost"
                yield Decision(
                    Status.LOST,
                    (prop,),
                    value,
                    tuple(sorted(dict.fromkeys(claim.evidence for claim in claims), key=lambda e: -e.weight)),
                    reason=reason if stands else f"claimed, but {self._why_absent(roots[0])}",
                    subject=roots[0].concept,
                    concept=claims[0].value.concept if isinstance(claims[0].value, Node) else None,
                    minor=True,
                )

    def _distinct(self, facts: Sequence[Fact]) -> Iterable[Fact]:
        """Without what only follows from a sub-property, and with one fact for each value."""
        properties, distinct = self._ontology.properties, dict[tuple[str, Value], Fact]()
        own = (fact for fact in facts if fact.property in properties)
        implied = {replace(fact, property=iri) for fact in own for iri in properties[fact.property].supers}
        for fact in (fact for fact in facts if fact not in implied):
            if other := distinct.get((fact.property, fact.value)):
                evidence = sorted((*other.evidence, *fact.evidence), key=lambda e: -e.weight)
                fact = replace(fact, confidence=max(fact.confidence, other.confidence), evidence=tuple(evidence))
            distinct[fact.property, fact.value] = fact
        return distinct.values()

    def _is_a_name(self, iri: str) -> bool:
        prop = self._ontology.properties.get(iri)
        return prop is not None and terms.NAME in (iri, *prop.supers)

    def _stands(self, root: Node) -> bool:
        thing = self.things.get(self._base + root.path)
        return thing is not None and not self._ontology.concepts[thing.classes[0]].withholds_facts

    def _why_absent(self, root: Node) -> str:
        if thing := self.things.get(self._base + root.path):
            return f"{self._vocabulary.located(thing.classes[0], 'withholdsFacts')} has gx:withholdsFacts"
        return f"no {self._vocabulary.name(root.concept)} was found that it could belong to"

    def _won(self, fact: Fact, subject: str) -> Decision:
        evidence = self._all(fact.evidence)
        target = self.things.get(fact.value.iri) if isinstance(fact.value, Ref) else None
        if target is None:
            value = self._shown(fact.value)
            return Decision(Status.WON, (fact.property,), value, evidence, fact.confidence, subject=subject)
        return Decision(
            Status.WON,
            (fact.property,),
            name_of(target) or self._fields(target, evidence[0].quote if evidence else ""),
            evidence,
            fact.confidence,
            subject=subject,
            concept=target.classes[0],
            parts=() if target.iri in self._heads else self.of(target, subject),
        )

    def _fields(self, thing: Thing, quote: str) -> str:
        """In the order of the page's words."""
        own = (fact for fact in thing.facts if fact.property not in _BOOKKEEPING)
        fields = dict.fromkeys(self._shown(fact.value) for fact in own if not isinstance(fact.value, Ref))
        places = {field: quote.find(field.partition(".")[0]) for field in fields}
        return ", ".join(sorted(fields, key=lambda field: (places[field] < 0, places[field]))) or shortened(quote)

    def _loser(self, lost: Lost, subject: str) -> Decision:
        verdict = lost.verdict
        reason, remedy = self._why(lost)
        return Decision(
            Status.LOST,
            (verdict.property,),
            self._value_of(verdict),
            self._all(verdict.evidence),
            reason=reason,
            remedy=remedy,
            subject=subject,
            concept=verdict.value.concept if isinstance(verdict.value, Node) else None,
        )

    def _why(self, lost: Lost) -> tuple[str, str]:
        verdict, located = lost.verdict, self._vocabulary.located
        winners = listed(quoted(self._value_of(one)) for one in lost.winners)
        match lost.defeat:
            case Defeat.BEATEN:
                most = "one value" if len(lost.winners) == 1 else f"{len(lost.winners)} values"
                if not lost.winners:
                    return "the class allows no such value", f"See the restrictions of {located(lost.node.concept)}."
                least = lost.winners[-1].confidence
                reason = f"beaten by {winners}: support {verdict.confidence:.2f} against {least:.2f}"
                reason += ", and the earlier one wins a tie" if math.isclose(verdict.confidence, least) else ""
                return reason, f"{located(verdict.property)} takes only {most}."
            case Defeat.OVERRULED:
                remedy = f"See gx:decides of {located(lost.node.concept, 'decides')}."
                return f"overruled by {winners}, from the kind of page that has the last word", remedy
            case Defeat.DENIED:
                term = verdict.value.concept if isinstance(verdict.value, Node) else verdict.property
                notes = self._denials.get((term, *_place(min(verdict.evidence, key=lambda e: e.weight))), ())
                remedy = f"See gx:deniedBy of {located(term, 'deniedBy')} or of a superclass."
                within = f", in the context {self._vocabulary.names(notes)}" if notes else ""
                return f"denied at least as strongly as it is claimed{within}", remedy
            case Defeat.YIELDED:
                others = self._vocabulary.names(one.property for one in lost.winners)
                return f"it is a value of {others}", f"See gx:yieldsTo of {located(verdict.property, 'yieldsTo')}."
        remedy = f"A label (gx:indicator) or a higher gx:unlabelled of {located(verdict.property)} adds weight."
        has_grammar = self._ontology.properties[verdict.property].grammars
        return (
            f"too weak: support {verdict.confidence:.2f}, short of {figure(lost.needed)}",
            remedy if has_grammar else "",
        )

    @cached_property
    def _denials(self) -> dict[tuple[str, str, int | None], tuple[str, ...]]:
        notes = (note for notes in self._recording.trace.notes.values() for note in notes if isinstance(note, Passed))
        return {(note.term, note.url, note.start): note.because for note in notes if note.cause is Cause.DENIED}

    def _all(self, kept: tuple[Evidence, ...]) -> tuple[Evidence, ...]:
        return (*kept, *self._recording.trace.further.get(kept, ()))

    def _value_of(self, verdict: Verdict) -> str:
        return self._claimed(verdict.value, verdict.evidence[0])

    def _claimed(self, value: Value | Node, evidence: Evidence) -> str:
        """A thing that lost has no name, so the page's words stand for it."""
        return " ".join(evidence.quote.split()) if isinstance(value, Node) else self._shown(value)

    def _shown(self, value: Value) -> str:
        return self._vocabulary.name(value.iri) if isinstance(value, Ref) else plain(value)


def _final(resolution: Resolution) -> Iterator[Lost]:
    """A value that lost on its own claims may still hold, by way of a sub-property."""
    held = {(node, v.property, v.key) for node, verdicts in resolution.verdicts.items() for v in verdicts if v.accepted}
    return (lost for lost in resolution.lost if (lost.node, lost.verdict.property, lost.verdict.key) not in held)


def _place(evidence: Evidence) -> tuple[str, int | None]:
    return evidence.url, evidence.start
