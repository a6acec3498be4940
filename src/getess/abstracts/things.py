"""An abstract's verdicts as things with IRIs and facts."""

from collections import Counter
from collections.abc import Iterator

from getess.abstracts.abstract import Abstract
from getess.abstracts.claims import Node
from getess.abstracts.model import Fact, Ref, Thing, Value
from getess.abstracts.resolve import Verdict
from getess.knowledge import terms


def things_of(abstract: Abstract, site_iri: str) -> Iterator[Thing]:
    ontology, root = abstract.subject.ontology, abstract.subject.node
    introductions = {root: abstract.type}
    for verdicts in abstract.verdicts.values():
        for verdict in verdicts:
            if verdict.accepted and isinstance(verdict.value, Node):
                introductions.setdefault(verdict.value, verdict)
    for node, verdicts in abstract.verdicts.items():
        concept = abstract.concept if node == root else ontology.concepts[node.concept]
        confidence, evidence = round(introductions[node].confidence, 3), introductions[node].evidence
        facts = [Fact(terms.TYPE, Ref(concept.iri), confidence, evidence[: None if node == root else 1])]
        facts += [Fact(terms.KIND, code, confidence, evidence[:1]) for code in concept.codes]
        facts += [_fact(verdict, site_iri) for verdict in verdicts if verdict.accepted]
        if node == root:
            facts += _source(facts)
        rejected = tuple(_fact(verdict, site_iri) for verdict in verdicts if not verdict.accepted)
        # A private page or a parked domain has an operator, but that is not known to be an organisation.
        classes = (concept.iri, root.concept) if concept.withholds_facts else concept.ancestors
        yield Thing(site_iri + node.path, classes, tuple(facts), rejected)


def _fact(verdict: Verdict, site_iri: str) -> Fact:
    value: Value
    if not isinstance(verdict.value, Node):
        value = verdict.value
    else:  # A node that lost does not exist, so the page's words stand for it.
        value = Ref(site_iri + verdict.value.path) if verdict.accepted else verdict.evidence[0].quote
    return Fact(verdict.property, value, round(verdict.confidence, 3), verdict.evidence)


def _source(facts: list[Fact]) -> list[Fact]:
    """The page that is the best evidence for the most facts."""
    best = [fact.evidence[0] for fact in facts if fact.evidence]
    counts = Counter(evidence.url for evidence in best)
    first = max(best, key=lambda evidence: counts[evidence.url], default=None)
    return [Fact(terms.SOURCE, Ref(first.url), 1.0, (first,))] if first else []
