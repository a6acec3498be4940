"""Read axioms and annotations into an `Ontology`."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import TypeVar

from rdflib import OWL, RDF, RDFS, SKOS, XSD, BNode, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.asking import read_asking
from getess.knowledge.axioms import Axioms
from getess.knowledge.defaults import LABELS, PropertyDefaults
from getess.knowledge.equivalence import members
from getess.knowledge.findings import Finding
from getess.knowledge.gathering import DEFAULT_MAX_PAGES, DEFAULT_WEIGHT, LinkRule
from getess.knowledge.ontology import (
    Column,
    Concept,
    Conditions,
    Context,
    Cue,
    Measure,
    Occurs,
    Ontology,
    Option,
    Place,
    Property,
    Reach,
    Use,
    Word,
)

GX = Namespace(terms.GX)
_Choice = TypeVar("_Choice", bound=Enum)


class OntologyReader:
    def __init__(self, axioms: Axioms) -> None:
        self._axioms = axioms
        self.graph = graph = axioms.graph
        self.mistakes: list[Finding] = []
        related = (node for pair in graph.subject_objects(RDFS.subClassOf) for node in pair)
        used = (*graph.objects(None, RDFS.domain), *graph.objects(None, RDFS.range))
        declared = (*graph.subjects(RDF.type, OWL.Class), *graph.subjects(RDF.type, RDFS.Class))
        united = (member for node in graph.objects(None, RDFS.domain) for member in self._union(node))
        self.classes = _named(*declared, *graph.subjects(GX.occurs), *related, *used, *united)
        ordered = (node for pair in graph.subject_objects(RDFS.subPropertyOf) for node in pair)
        self.properties = _named(*graph.subjects(RDFS.domain), *graph.subjects(GX.indicator), *ordered)
        listed = graph.subjects(GX.occurs, GX.AsRecords)
        of_records = (str(parent) for node in listed for parent in self._closure(node, RDFS.subClassOf))
        self._defaults = PropertyDefaults(graph, of_records)
        self.contexts = _named(*graph.subjects(RDF.type, GX.Context), *graph.subjects(RDF.type, GX.PageKind))

    def ontology(self, aliases: Mapping[str, tuple[str, ...]]) -> Ontology:
        properties = {str(node): self._property(node) for node in self.properties}
        return Ontology(
            concepts={str(node): self._concept(node) for node in self.classes},
            properties=properties,
            contexts={str(node): self._context(node) for node in self.contexts},
            words=(*self._words(), *self._property_labels(properties.values())),
            aliases=aliases,
            asking=read_asking(self.graph, self.classes, self.properties),
        )

    def _concept(self, node: Node) -> Concept:
        line = self._closure(node, RDFS.subClassOf)
        key = next(filter(None, (members(self.graph, parent, OWL.hasKey) for parent in line)), [])
        labels = [*self._literals(node, RDFS.label), *self._literals(node, SKOS.prefLabel)]
        return Concept(
            iri=str(node),
            ancestors=tuple(map(str, line)),
            labels={_language(label): str(label) for label in labels},
            codes=tuple(code for parent in line for code in self._all(parent, SKOS.notation)),
            key=tuple(map(str, key)),
            conditions=self._conditions(line),
            occurs=next(iter(self._choices(node, GX.occurs, Occurs)), None),
            listed_under=frozenset(self._all(node, GX.listedUnder)),
            cues=tuple(map(self._cue, self.graph.objects(node, GX.cue))),
            threshold=self._number(node, GX.threshold, 0),
            bias=self._number(node, GX.bias, 0),
            trust={
                kind: self._number(entry, GX.weight, 1)
                for entry in self.graph.objects(node, GX.trust)
                for kind in self._all(entry, GX.onPage)
            },
            decided_on={
                prop: frozenset(self._all(entry, GX.onPage))
                for entry in self.graph.objects(node, GX.decides)
                for prop in self._all(entry, GX.fact)
            },
            markup_types=frozenset(map(terms.local_name, (str(node), *self._all(node, GX.markupType)))),
            markup_members=tuple(self._all(node, GX.markupMembers)),
            max_counts=dict(self._max_counts(line)),
            withholds_facts=self._flag(node, GX.withholdsFacts),
            anchor=self._one(node, GX.anchor),
            link_rules=tuple(sorted(self._link_rules(node), key=repr)),
            parked=self._flag(node, GX.parked),
            columns=tuple(sorted(map(self._column, self.graph.objects(node, GX.column)), key=repr)),
        )

    def _column(self, node: Node) -> Column:
        headers = (" ".join(word.split()) for words in self._all(node, GX.header) for word in words.split(","))
        chain = members(self.graph, node, GX.fills) or self._all(node, GX.fills)
        return Column(tuple(filter(None, headers)), tuple(map(str, chain)))

    def _link_rules(self, node: Node) -> Iterator[LinkRule]:
        """A subject without any is sought under the words that announce it."""
        for rule in self.graph.objects(node, GX.follow):
            words = (word.strip() for text in self._all(rule, GX.linkWords) for word in text.split(","))
            yield LinkRule(
                words=tuple(filter(None, words)),
                contexts=self._all(rule, GX.under),
                labels_of=self._all(rule, GX.labelsOf),
                weight=self._number(rule, GX.weight, DEFAULT_WEIGHT),
                max_pages=int(self._number(rule, GX.maxPages, DEFAULT_MAX_PAGES)),
                lists=self._flag(rule, GX.listsItems),
                subdomains=self._flag(rule, GX.onSubdomain),
            )
        if (node, GX.occurs, None) in self.graph and (node, GX.follow, None) not in self.graph:
            cues = (cue for cue in map(self._cue, self.graph.objects(node, GX.cue)) if cue.weight > 0)
            contexts = {*self._all(node, GX.listedUnder), *(context for cue in cues for context in cue.under)}
            is_one = (node, GX.occurs, GX.OncePerSite) in self.graph
            yield LinkRule(contexts=tuple(sorted(contexts)), labels_of=(str(node),), lists=not is_one)

    def _max_counts(self, line: list[Node]) -> Iterator[tuple[str, int]]:
        for parent in reversed(line):
            for restriction in self.graph.objects(parent, RDFS.subClassOf):
                for limit in upper_limits(self.graph, restriction):
                    if (most := self._number(restriction, limit, -1)) >= 0:
                        yield from ((prop, int(most)) for prop in self._all(restriction, OWL.onProperty))

    def _cue(self, node: Node) -> Cue:
        return Cue(
            id=str(node),
            weight=self._number(node, GX.weight, 1),
            most=int(self._number(node, GX.maxSigns, 1)),
            places=frozenset(self._choices(node, GX.where, Place) or Place),
            labels_of=self._one(node, GX.labelsOf),
            fact=self._one(node, GX.fact),
            values=frozenset(self._all(node, GX.value)),
            measure=next(iter(self._choices(node, GX.measure, Measure)), None),
            at_least=self._number(node, GX.atLeast, 0),
            at_most=self._number(node, GX.atMost, math.inf),
            under=frozenset(self._all(node, GX.under)),
            grammars=self._all(node, GX.grammar),
        )

    def _property(self, node: Node) -> Property:
        line = self._closure(node, RDFS.subPropertyOf)
        domains, ranges, grammars = (
            next(filter(None, (list(self.graph.objects(parent, annotation)) for parent in line)), [])
            for annotation in (RDFS.domain, RDFS.range, GX.grammar)
        )
        owners = frozenset(str(member) for d in domains for member in self._union(d) if member != OWL.Nothing)
        datatype = next((r for r in ranges if str(r).startswith((terms.XSD, terms.RDFS, terms.RDF))), None)
        if not grammars and owners and (datatype or not ranges):
            unsearched = self._flag(node, GX.unsearched)
            grammars = self._defaults.grammars(node, owners, datatype or XSD.string, unsearched=unsearched)
        return Property(
            iri=str(node),
            domains=owners,
            range=next((str(r) for r in _named(*ranges)), None),
            supers=tuple(map(str, line[1:])),
            functional=(node, RDF.type, OWL.FunctionalProperty) in self.graph or URIRef(terms.NAME) in line,
            grammars=tuple(sorted(map(str, grammars))),
            unlabelled=self._number(node, GX.unlabelled, 0),
            field=self._one(node, GX.field),
            derived_from=self._one(node, GX.derivedFrom),
            options=tuple(map(self._option, self.graph.objects(node, GX.option))),
            routes={
                tag: target
                for route in self.graph.objects(node, GX.route)
                for tag in self._all(route, GX.when)
                for target in self._all(route, GX.to)
            },
            conditions=self._conditions([node]),
            contact=self._flag(node, GX.contactData),
            naming=self._flag(node, GX.formalName),
            from_heading=self._flag(node, GX.fromHeading),
            part_of=self._flag(node, GX.partRelation),
            rolls_up=self._flag(node, GX.rollsUp),
            qualifies=self._flag(node, GX.qualifier) or (node, GX.option, None) in self.graph,
            default_from=self._one(node, GX.defaultFrom),
            yields_to=frozenset(self._all(node, GX.yieldsTo)),
            markup_keys=(terms.local_name(str(node)), *self._all(node, GX.markupKey)),
            element_names=self._element_names(node),
            names_parts=self._one(node, GX.namesParts),
            inherited=self._flag(node, GX.inherited),
            on_date=self._one(node, GX.onDate),
            detail_link=self._flag(node, GX.detailLink),
            doubtful=self._one(node, GX.suggestNamesAs),
            readers=self._all(node, GX.reader),
            datatype=str(datatype) if datatype else None,
        )

    def _element_names(self, node: Node) -> frozenset[str]:
        given = [name for names in self._all(node, GX.elementName) for name in names.split(",")]
        labels = [word.text for word in self._labels(node, Use.INDICATOR)]
        return frozenset(name.strip().lower() for name in given or self._defaults.element_names(node, labels))

    def _property_labels(self, properties: Iterable[Property]) -> Iterator[Word]:
        for prop in filter(self._defaults.takes_labels_as_indicators, properties):
            if not self._flag(node := URIRef(prop.iri), GX.unsearched):
                yield from self._labels(node, Use.INDICATOR)

    def _labels(self, node: Node, use: Use) -> Iterator[Word]:
        for label in (label for annotation in LABELS for label in self._literals(node, annotation)):
            if text := " ".join(label.split()):
                yield Word(text, _language(label), str(node), use)

    def _option(self, node: Node) -> Option:
        value, superseded = self.graph.value(node, GX.value), self._flag(node, GX.superseded)
        if isinstance(value, URIRef):
            return Option(str(node), str(value), "term", superseded=superseded)
        flag = isinstance(value, Literal) and value.datatype == XSD.boolean
        grammars = self._all(node, GX.grammar)
        return Option(str(node), self._one(node, GX.value), "flag" if flag else "text", grammars, superseded)

    def _context(self, node: Node) -> Context:
        return Context(
            iri=str(node),
            reach=next(iter(self._choices(node, GX.reach, Reach)), Reach.SENTENCE),
            unless=frozenset(self._all(node, GX.unless)),
            grammars=self._all(node, GX.grammar),
            page_kind=(node, RDF.type, GX.PageKind) in self.graph,
        )

    def _conditions(self, line: list[Node]) -> Conditions:
        return Conditions(
            *(
                frozenset(iri for node in line for iri in self._all(node, annotation))
                for annotation in (GX.excludedBy, GX.deniedBy, GX.requires)
            )
        )

    def _words(self) -> Iterator[Word]:
        classes = set(self.classes)
        for node in self.classes:
            if not self._flag(node, GX.unsearched):
                yield from self._labels(node, Use.CONCEPT)
        lists = (
            (GX.words, Use.CUE),
            (GX.ambiguousWords, Use.AMBIGUOUS),
            (GX.indicator, Use.INDICATOR),
            (GX.headingWords, Use.HEADING),
            (GX.notWords, Use.BLOCKER),
        )
        for annotation, use in lists:
            for owner in self.graph.subjects(annotation, unique=True):
                meant = Use.CONCEPT if use is Use.CUE and owner in classes else use
                for words in self._literals(owner, annotation):
                    for text in filter(None, (" ".join(part.split()) for part in words.split(","))):
                        yield Word(text, _language(words), str(owner), meant)

    def _union(self, node: Node) -> list[Node]:
        found = [node]
        for one in found:
            found += [member for member in members(self.graph, one, OWL.unionOf) if member not in found]
        return [one for one in found if not isinstance(one, BNode)]

    def _closure(self, node: Node, relation: URIRef) -> list[Node]:
        """Nearest first; of several parents, a subject comes first."""
        line = [node]
        for member in line:
            parents = [parent for parent in _named(*self.graph.objects(member, relation)) if parent not in line]
            line += sorted(parents, key=lambda parent: (parent, GX.occurs, None) not in self.graph)
        return line

    def _literals(self, node: Node, annotation: URIRef) -> list[Literal]:
        return sorted(value for value in self.graph.objects(node, annotation) if isinstance(value, Literal))

    def _all(self, node: Node, annotation: URIRef) -> tuple[str, ...]:
        return tuple(sorted(map(str, self.graph.objects(node, annotation))))

    def _one(self, node: Node, annotation: URIRef) -> str | None:
        return next(iter(self._all(node, annotation)), None)

    def _flag(self, node: Node, annotation: URIRef) -> bool:
        return self._one(node, annotation) == "true"

    def _number(self, node: Node, annotation: URIRef, default: float) -> float:
        text = self._one(node, annotation)
        with suppress(ValueError):
            if text is None or math.isfinite(float(text)):
                return default if text is None else float(text)
        self._refuse(node, annotation, f'must be a number, not "{text}".', "Write it like 0.5.")
        return default

    def _choices(self, node: Node, annotation: URIRef, choices: type[_Choice]) -> list[_Choice]:
        try:
            return [choices(iri.removeprefix(terms.GX)) for iri in self._all(node, annotation)]
        except ValueError:
            valid = ", ".join(f"gx:{choice.value}" for choice in choices)
            self._refuse(node, annotation, f"must be one of {valid}.", "Choose one of these.")
            return []

    def _refuse(self, node: Node, annotation: URIRef, fault: str, remedy: str) -> None:
        message = f"{self._axioms.short(annotation)} of {self._axioms.short(node)} {fault}"
        self.mistakes.append(Finding("value", self._axioms.where(node, annotation), message, remedy))


def upper_limits(graph: Graph, restriction: Node) -> list[URIRef]:
    """The kinds of cardinality by which a restriction limits all values. Protégé writes the qualified ones."""
    qualifier = graph.value(restriction, OWL.onClass) or graph.value(restriction, OWL.onDataRange)
    ranges = set(graph.objects(restriction, OWL.onProperty / RDFS.range)) if qualifier else set()
    covers_all = (restriction, OWL.onDataRange, None) in graph or qualifier in (*ranges, OWL.Thing)
    qualified = [OWL.qualifiedCardinality, OWL.maxQualifiedCardinality] if covers_all else []
    return [limit for limit in (*qualified, OWL.cardinality, OWL.maxCardinality) if (restriction, limit, None) in graph]


def _language(literal: Literal) -> str | None:
    """'de' for 'de-AT'."""
    return literal.language.partition("-")[0].lower() if literal.language else None


def _named(*nodes: Node) -> list[Node]:
    """The IRIs among the nodes, without datatypes and the built-in terms of OWL, in a fixed order."""
    iris = {node for node in nodes if isinstance(node, URIRef)}
    return [node for node in sorted(iris) if not str(node).startswith((terms.XSD, terms.RDF, terms.RDFS, terms.OWL))]
