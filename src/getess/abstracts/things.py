"""An abstract's verdicts as things with IRIs and facts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from getess.abstracts.abstract import Abstract
from getess.abstracts.claims import Node
from getess.abstracts.model import Fact, Ref, Thing, Value
from getess.abstracts.resolve import Verdict, Verdicts, to_three_places
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology


def things_of(abstract: Abstract, site_iri: str) -> Iterator[Thing]:
    return things_from({abstract.subject.node: abstract.type}, abstract.verdicts, abstract.subject.ontology, site_iri)


def things_from(roots: Mapping[Node, Verdict], decided: Verdicts, ontology: Ontology, site_iri: str) -> Iterator[Thing]:
    """`roots` has the nodes that head abstracts, each with the verdict on its class."""
    introductions = dict(roots)
    for verdicts in decided.values():
        for verdict in verdicts:
            if verdict.accepted and isinstance(verdict.value, Node):
                introductions.setdefault(verdict.value, verdict)
    for node, verdicts in decided.items():
        concept = ontology.concepts[str(roots[node].value) if node in roots else node.concept]
        confidence, evidence = to_three_places(introductions[node].confidence), introductions[node].evidence
        facts = [Fact(terms.TYPE, Ref(concept.iri), confidence, evidence[: None if node in roots else 1])]
        facts += [Fact(terms.KIND, code, confidence, evidence[:1]) for code in concept.codes]
        facts += [_fact(verdict, site_iri) for verdict in verdicts if verdict.accepted]
        if node in roots:
            facts += _source(facts)
        if ontology.aliases:
            facts += [replace(f, property=alias) for f in facts for alias in ontology.aliases.get(f.property, ())]
        rejected = tuple([_fact(verdict, site_iri) for verdict in verdicts if not verdict.accepted])
        # A private page or a parked domain has an operator, but that is not known to be an organisation.
        classes: tuple[str, ...] = (concept.iri, node.concept) if concept.withholds_facts else concept.ancestors
        if ontology.aliases:
            classes += tuple(dict.fromkeys(alias for iri in classes for alias in ontology.aliases.get(iri, ())))
        yield Thing(site_iri + node.path, classes, tuple(facts), rejected)


def _fact(verdict: Verdict, site_iri: str) -> Fact:
    value: Value
    if not isinstance(verdict.value, Node):
        value = verdict.value
    else:  # A node that lost does not exist, so the page's words stand for it.
        value = Ref(site_iri + verdict.value.path) if verdict.accepted else verdict.evidence[0].quote
    return Fact(verdict.property, value, to_three_places(verdict.confidence), verdict.evidence)


def _source(facts: list[Fact]) -> list[Fact]:
    """The page that is the best evidence for the most facts."""
    best = [fact.evidence[0] for fact in facts if fact.evidence]
    counts = Counter(evidence.url for evidence in best)
    first = max(best, key=lambda evidence: counts[evidence.url], default=None)
    return [Fact(terms.SOURCE, Ref(first.url), 1.0, (first,))] if first else []
