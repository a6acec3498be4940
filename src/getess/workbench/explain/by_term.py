"""Why these values of a property, and why no others or none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.findings import guess
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Ontology, Property, Use
from getess.store.catalogue import all_prefixes, to_remember
from getess.store.views import find_views
from getess.workbench.check.unfillable import Judge
from getess.workbench.explain.model import Decision, Explanation, Found, Remark, Status, Weighing, walk
from getess.workbench.explain.narrow import narrowed
from getess.workbench.explain.wording import Vocabulary, figure, listed

MAX_WORDS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Topic:
    term: str
    """A property, a class, or `rdf:type` for the choice of the class."""
    subject: str | None = None
    """The class whose things are meant, if not all."""


def find_topics(name: str, knowledge: Knowledge) -> list[Topic]:
    """`name` is a term, with or without its prefix, or a column, with or without its view."""
    ontology, (prefix, colon, local) = knowledge.ontology, name.partition(":")
    iri = knowledge.prefixes[prefix] + local if colon and prefix in knowledge.prefixes else name.strip("<>")
    spellings = {term: (term, *ontology.aliases.get(term, ())) for term in (*ontology.properties, *ontology.concepts)}
    found = [Topic(term) for term, own in spellings.items() if iri in own]
    if not colon:
        alike = [term for term, own in spellings.items() if _folded(name) in map(_folded, map(terms.local_name, own))]
        same = [term for term in alike if terms.local_name(term) == name]
        found = [*map(Topic, same), *_of_columns(name, knowledge)] or [*map(Topic, alike)]
    if name in ("type", "rdf:type") or iri == terms.KIND:
        found = [Topic(terms.TYPE)]
    if not found:
        queries = " ".join(view.query for view in find_views(to_remember(knowledge.domains)).values())
        known = {*map(terms.local_name, spellings), *re.findall(r"\?(\w+)", queries)} - {name}
        hint = guess(local or name, sorted(known), "Name one like schema:name, or like VIEW.COLUMN.")
        raise GetessError(f'"{name}" is no property or class of these domains, and no column that one fills. {hint}')
    return [topic for topic in dict.fromkeys(found) if not (topic.subject and Topic(topic.term) in found)]


def about_terms(
    explanation: Explanation, topics: list[Topic], knowledge: Knowledge, vocabulary: Vocabulary
) -> Explanation:
    ontology = knowledge.ontology
    related = {topic: _related(topic.term, ontology) for topic in topics}

    def is_about(decision: Decision) -> bool:
        return any(
            not related[topic].isdisjoint((*decision.terms, decision.concept))
            and _is_akin(decision.subject, topic.subject, ontology)
            for topic in topics
        )

    def weighs(weighing: Weighing) -> bool:
        return any(
            _is_akin(weighing.concept, topic.subject, ontology)
            and (
                topic.term == terms.TYPE
                or (topic.term in ontology.concepts and _is_akin(weighing.concept, topic.term, ontology))
                or (not (weighing.stands or weighing.minor) and _may_have(weighing.concept, topic.term, ontology))
            )
            for topic in topics
        )

    def is_wanted(found: Found) -> bool:
        return any(_is_akin(found.concept, topic.subject, ontology) for topic in topics)

    result = narrowed(explanation, lambda one: one if is_about(one) else None, weighs, is_wanted, with_parts=True)
    remarks = [_definition(term, ontology, vocabulary) for term in dict.fromkeys(t.term for t in topics)]
    decided = walk(decision for one in result.found for decision in one.decisions)
    if not any(one.status is Status.WON and one.evidence for one in decided) and not any(
        weighing.stands for one in result.found for weighing in one.weighings
    ):
        is_near = result.found or result.missed or result.unused
        seen = "The reasons are below." if is_near else "No reader met a label, a word or a value of it."
        remarks += list(_unfillable(topics, knowledge, vocabulary)) or [Remark(f"It gave no fact here. {seen}")]
    return replace(result, remarks=(*explanation.remarks, *filter(None, remarks)), is_focused=True)


def _unfillable(topics: list[Topic], knowledge: Knowledge, vocabulary: Vocabulary) -> Iterator[Remark]:
    """Then the page is not the reason."""
    properties = knowledge.ontology.properties
    judge = Judge(vocabulary.axioms, knowledge.ontology, knowledge.grammars)
    for term in dict.fromkeys(topic.term for topic in topics if topic.term in properties):
        if why := judge.why_not(properties[term]):
            yield Remark(f"Nothing can fill {vocabulary.name(term)}: {why[0]}", (why[1],))


def _of_columns(name: str, knowledge: Knowledge) -> Iterator[Topic]:
    remembered, ontology = to_remember(knowledge.domains), knowledge.ontology
    wanted, _, column = name.rpartition(".")
    for view in find_views(remembered).values():
        if wanted in ("", view.name) and re.search(rf"[?$]{re.escape(column)}\b", view.query):
            from getess.workbench.explain.columns import routes_to  # rdflib's SPARQL parser is slow to import.

            routes = routes_to(column, view.query, {**all_prefixes(remembered), **view.prefixes})
            for route in sorted(routes, key=str):
                if route.concept is not None and route.concept not in ontology.concepts:
                    continue  # The view is of a domain that is not loaded.
                # Readers claim a thing together with its name and fields, so the step to it is what was decided.
                steps = [ontology.properties[iri] for iri in route.chain if iri in ontology.properties]
                claimed = [prop for prop in steps if not prop.field] or steps
                if claimed:
                    yield Topic(claimed[-1].iri, route.concept)
                elif route.chain in ((), (terms.KIND,), (terms.TYPE,)) and route.concept:
                    yield Topic(terms.TYPE, route.concept)


def _related(term: str, ontology: Ontology) -> set[str]:
    """The terms under which decisions on this one are noted."""
    if term in ontology.concepts:
        return {term, *(concept.iri for concept in ontology.subclasses(term))}
    if not (prop := ontology.properties.get(term)):
        return set()
    found = {term, *(other.iri for other in ontology.properties.values() if term in other.supers)}
    if prop.field and term != terms.NAME:
        found |= {other.iri for other in ontology.properties.values() if other.range in prop.domains}
        found |= {prop.derived_from or term}
    if prop.range and not prop.grammars:
        found |= _related(prop.range, ontology)
    return found


def _is_akin(concept: str | None, other: str | None, ontology: Ontology) -> bool:
    return not concept or not other or ontology.is_a(concept, other) or ontology.is_a(other, concept)


def _may_have(concept: str, term: str, ontology: Ontology) -> bool:
    """Itself, or on one of its parts."""
    if term in ontology.concepts:
        return bool(ontology.path(concept, term))
    own = ontology.properties_of(concept)
    prop = ontology.properties[term]
    return prop in own or any(
        ontology.path(concept, d) or any(p.range == d for p in own) for d in prop.domains - {terms.THING}
    )


def _definition(term: str, ontology: Ontology, vocabulary: Vocabulary) -> Remark | None:
    if term in ontology.properties:
        return Remark(vocabulary.located(term), tuple(_ways_to_fill(ontology.properties[term], ontology, vocabulary)))
    if term not in ontology.concepts:
        return None
    words = vocabulary.words(term, Use.CONCEPT, Use.AMBIGUOUS)
    return Remark(vocabulary.located(term), (f"words: {listed(words, MAX_WORDS_SHOWN)}",) if words else ())


def _ways_to_fill(prop: Property, ontology: Ontology, vocabulary: Vocabulary) -> Iterator[str]:
    if not prop.domains:
        yield "no class has it, for lack of an rdfs:domain: its labels only keep values from other properties"
    if prop.grammars:
        is_an_anchor = any(concept.anchor == prop.iri for concept in ontology.subjects)
        bare = f"weighs {figure(prop.unlabelled)}" if prop.unlabelled else "does not count"
        bare = "anchors a record" if is_an_anchor else bare
        yield f"grammar: {listed(prop.grammars)}" + ("" if prop.naming else f"; a value with no label {bare}")
    elif prop.range:
        yield f"its values are things of {vocabulary.located(prop.range)}"
    if labels := vocabulary.words(prop.iri, Use.INDICATOR):
        yield f"labels: {listed(labels, MAX_WORDS_SHOWN)}"
    if words := [word for option in prop.options for word in vocabulary.words(option.id, Use.CUE)]:
        yield f"words of its options: {listed(words, MAX_WORDS_SHOWN)}"
    if prop.field and prop.iri != terms.NAME:
        source = vocabulary.name(prop.derived_from) if prop.derived_from else "the value that its thing is made from"
        yield f'it takes the field "{prop.field}" of {source}'


def _folded(name: str) -> str:
    return name.replace("_", "").casefold()
