"""From a recording to the explanation of the whole site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from getess.export.trees import name_of
from getess.knowledge import terms
from getess.workbench.explain.facts import Facts
from getess.workbench.explain.model import Decision, Explanation, Found, Weighing, walk
from getess.workbench.explain.passed import passed_over
from getess.workbench.explain.places import Places
from getess.workbench.explain.recording import Recording
from getess.workbench.explain.scores import unanchored, weighings
from getess.workbench.explain.sightings import sightings_on
from getess.workbench.explain.unknown import unknown_words


def explain_site(recording: Recording) -> Explanation:
    facts, scores = Facts(recording), list(weighings(recording))
    of_subjects: dict[str, list[Weighing]] = defaultdict(list)
    for scored, weighing in scores:
        if scored.node:
            of_subjects[recording.trace.site_iri + scored.node.path].append(weighing)
    of_records = [weighing for scored, weighing in scores if not scored.node]
    regions = Places((record, one) for one in of_records if one.stands for record in one.records)

    found = []
    for thing in (facts.things[iri] for iri in recording.site.abstracts if iri in facts.things):
        concept = thing.classes[0]
        own = sorted(
            of_subjects.pop(thing.iri, ()), key=lambda w: (not w.stands, w.stands and w.concept == concept, -w.total)
        )
        titles = (e for fact in thing.facts if fact.property == terms.TYPE for e in fact.evidence)
        own = own or [one for title in titles for one in regions.at(title) if one.concept == concept][:1]
        found.append(Found(concept, name_of(thing) or "", tuple(own), facts.of(thing, concept)))

    missed = [one for own in of_subjects.values() for one in own if not one.stands and not one.minor]
    missed += sorted((one for one in of_records if not one.stands), key=lambda one: (-one.total, -len(one.records)))
    present = {one.concept for one in found}
    missed += [one for one in unanchored(recording) if recording.page or one.concept not in present]

    decided = walk(decision for one in found for decision in one.decisions)
    claimed = Places((evidence, decision) for decision in decided for evidence in decision.evidence)
    sightings = {url: sightings_on(reading, recording) for url, reading in recording.readings.items()}
    unused = (*_once(passed_over(recording, claimed)), *facts.orphans(), *unknown_words(recording, sightings, claimed))
    return Explanation(recording.site.name, recording.trace.readings, sightings, tuple(found), tuple(missed), unused)


def _once(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """Each subject reads the pages anew, and most pass over the same words for the same reason."""
    groups: dict[tuple[object, ...], list[Decision]] = defaultdict(list)
    for decision in decisions:
        groups[decision.terms, decision.value, decision.reason, decision.minor].append(decision)
    for first, *rest in groups.values():
        evidence = tuple(dict.fromkeys(e for one in (first, *rest) for e in one.evidence))
        is_shared = any(other.subject != first.subject for other in rest)
        yield replace(first, evidence=evidence, subject=None if is_shared else first.subject)
