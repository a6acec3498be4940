"""Properties that no reader can fill, and classes that no site can have."""

from collections.abc import Iterator

from rdflib import OWL, RDF, RDFS, URIRef

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.check import GX
from getess.knowledge.compile import Compiled
from getess.knowledge.findings import Finding, guess, suggest
from getess.knowledge.grammar import Grammars
from getess.knowledge.ontology import Concept, Occurs, Ontology, Property, Use
from getess.knowledge.reach import reachable_classes, runs_readers
from getess.knowledge.value_types import datatypes_of, field_sources, fields_of, grammars_of
from getess.workbench.check.misspelt import nearly

_Why = tuple[str, str]
"""The cause and the remedy."""

_NUMBERS = {
    *("decimal", "double", "float", "integer", "nonNegativeInteger", "positiveInteger"),
    *("negativeInteger", "nonPositiveInteger"),
    *("long", "int", "short", "byte", "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
}


def unreachable_classes(compiled: Compiled) -> Iterator[Finding]:
    for concept in compiled.ontology.subjects:
        name, position = compiled.axioms.short(concept.iri), compiled.axioms.where(concept.iri, GX.occurs)
        if (most := _best_score(concept)) < concept.threshold:
            message = f"The cues of {name} add up to {most:g} at most, and its gx:threshold is {concept.threshold:g}."
            yield Finding("unfillable", position, message, "Add a gx:cue, or lower the threshold.", "warning")
        elif concept.bias >= concept.threshold and not any(cue.weight < 0 for cue in concept.cues):
            where = "in every list with its anchor" if concept.occurs is Occurs.AS_RECORDS else "on every site"
            remedy = "Give it gx:threshold 1 and a gx:cue, unless all your pages have one."
            yield Finding("unfillable", position, f"{name} is found {where}.", remedy, "note")


def _best_score(concept: Concept) -> float:
    return concept.bias + sum(cue.weight * cue.most for cue in concept.cues if cue.weight > 0)


def classes_without_codes(compiled: Compiled) -> Iterator[Finding]:
    """Built-in views show things by their codes."""
    axioms, ontology = compiled.axioms, compiled.ontology
    for (node, predicate, parent), position in axioms.own.items():
        concept = ontology.concepts.get(str(node)) if predicate == RDFS.subClassOf else None
        if not concept or concept.codes or concept.occurs or ontology.subclasses(concept.iri):
            continue
        siblings = axioms.shipped_terms.intersection(axioms.graph.subjects(RDFS.subClassOf, parent))
        if 2 * sum(bool(ontology.concepts[str(one)].codes) for one in siblings) > len(siblings):
            message = f"{axioms.short(node)} has no code, so views that list {axioms.short(parent)} leave it out."
            remedy = f'Give it one, such as skos:notation "{terms.local_name(concept.iri).lower()}".'
            yield Finding("unfillable", position, message, remedy, "warning")


def unfillable_properties(compiled: Compiled) -> Iterator[Finding]:
    axioms, ontology = compiled.axioms, compiled.ontology
    judge = Judge(axioms, ontology, compiled.grammars)
    kinds = (OWL.DatatypeProperty, OWL.ObjectProperty, OWL.FunctionalProperty, RDF.Property)
    declared = (node for kind in kinds for node in axioms.graph.subjects(RDF.type, kind) if isinstance(node, URIRef))
    for iri in dict.fromkeys((*ontology.properties, *map(str, declared), *map(str, _with_a_grammar(compiled)))):
        prop, name = ontology.properties.get(iri), axioms.short(iri)
        if why := judge.why_not(prop):
            yield Finding("unfillable", axioms.where(iri), f"Nothing can fill {name}: {why[0]}", why[1], "warning")
        elif prop and prop.datatype and (given := datatypes_of(prop, ontology, compiled.grammars)):
            wanted = terms.local_name(prop.datatype)
            if prop.datatype.startswith(terms.XSD) and wanted not in given and not {wanted, *given} <= _NUMBERS:
                message = f"The range of {name} is xsd:{wanted}, but its values are xsd:{min(given)}."
                remedy = "Values keep the datatype of their grammar. Where that matters, change the range."
                if any(grammar.type == "money" for grammar in grammars_of(prop, compiled.grammars)):
                    remedy = 'Change the range or the grammar. An amount of money is a number in the gx:field "amount".'
                yield Finding("value", axioms.where(iri), message, remedy, "warning")


def _with_a_grammar(compiled: Compiled) -> Iterator[URIRef]:
    for node in compiled.axioms.graph.subjects(GX.grammar):
        is_another_kind = str(node) in compiled.ontology.contexts or str(node) in compiled.ontology.concepts
        if isinstance(node, URIRef) and node not in compiled.axioms.shipped_terms and not is_another_kind:
            yield node


class Judge:
    def __init__(self, axioms: Axioms, ontology: Ontology, grammars: Grammars) -> None:
        self._axioms, self._ontology, self._grammars = axioms, ontology, grammars
        self._reachable = reachable_classes(ontology)
        self._labelled = {word.term for word in ontology.words if word.use is Use.INDICATOR}
        self._filled_by_others = {terms.NAME, *(concept.anchor for concept in ontology.subjects)} | {
            iri for prop in ontology.properties.values() for iri in (*prop.supers, *prop.routes.values(), prop.doubtful)
        }

    def why_not(self, prop: Property | None) -> _Why | None:
        if prop and (prop.iri in self._filled_by_others or self._axioms.where(prop.iri, RDFS.domain, OWL.Nothing)):
            return None
        if not prop or not prop.domains:
            meant = prop and nearly(prop.iri, (iri for iri, one in self._ontology.properties.items() if one.domains))
            remedy = "Name its class, or owl:Nothing if its labels only keep values from others."
            return "it has no rdfs:domain.", f'Did you mean "{meant}"? {remedy}' if meant else remedy
        owners = [iri for iri in self._reachable if prop in self._ontology.properties_of(iri)]
        if not owners:
            return self._without_an_owner(prop)
        if (prop.readers and runs_readers(prop, self._ontology)) or prop.detail_link or terms.NAME in prop.supers:
            return None
        if self._axioms.where(prop.iri, GX.markupKey):
            return None
        is_of_records = any(self._ontology.concepts[iri].occurs is Occurs.AS_RECORDS for iri in owners)
        if prop.qualifies and (is_of_records or self._are_made_of_values(owners)):
            return None
        if prop.grammars:
            return self._with_a_grammar(prop, is_of_records=is_of_records)
        if prop.qualifies:
            cause = "options and qualifiers are read only in records, and beside a value such as a rate."
            return cause, "Make each value a subclass with words, and their superclass its rdfs:range."
        if (prop.field or prop.derived_from) and not (is_of_records and prop.default_from):
            return self._without_its_field(prop)
        if prop.datatype and prop.datatype.startswith(terms.XSD) and not self._axioms.where(prop.datatype, GX.grammar):
            cause = f"no grammar reads its range xsd:{terms.local_name(prop.datatype)}."
            return cause, 'Name a gx:grammar, such as "whole_number", "date" or "any_text".'
        return self._without_a_sign(prop) if is_of_records else self._without_a_grammar(prop)

    def _are_made_of_values(self, classes: list[str]) -> bool:
        return any(other.grammars and other.range in classes for other in self._ontology.properties.values())

    def _without_a_sign(self, prop: Property) -> _Why | None:
        by_its_place = prop.from_heading or prop.unlabelled or prop.default_from
        if prop.iri in self._labelled or prop.element_names or by_its_place:
            return None
        if prop.range and self._ontology.has_labels(prop.range):
            return "the words of classes are not searched in records.", "List its values with gx:option instead."
        return "nothing marks its field.", "Give it a gx:indicator or a gx:elementName."

    def _without_an_owner(self, prop: Property) -> _Why:
        owner = min(prop.domains)
        concept, name = self._ontology.concepts.get(owner), self._axioms.short(owner)
        subjects = [iri for iri in (concept.ancestors if concept else ()) if self._ontology.concepts[iri].occurs]
        if subjects:
            return f"{name} only classifies a subject.", f"Make {self._axioms.short(subjects[0])} its rdfs:domain."
        is_defined = self._axioms.where(owner) is not None
        remedy = "" if is_defined else suggest(terms.local_name(owner), map(terms.local_name, self._reachable)).strip()
        return (
            f"no subject is or leads to {name}.",
            remedy or "Give that class gx:occurs, or make it a property's range.",
        )

    def _with_a_grammar(self, prop: Property, *, is_of_records: bool) -> _Why | None:
        types = {grammar.type for grammar in grammars_of(prop, self._grammars)}
        by_look = "text" in types and is_of_records
        if prop.iri in self._labelled or prop.unlabelled or prop.naming or prop.element_names or prop.derived_from:
            return None
        if by_look or "address" in types:
            return None
        return "it has no label, and takes no value without one.", "Give it a gx:indicator, or gx:unlabelled 0.7."

    def _without_its_field(self, prop: Property) -> _Why | None:
        sources = list(field_sources(prop, self._ontology))
        if not sources:
            return "no value has its gx:field.", "Give it gx:derivedFrom, or its class a property with a gx:grammar."
        given = [fields_of(grammar) for source in sources for grammar in grammars_of(source, self._grammars)]
        names = sorted({name for fields in given for name in fields or ()})
        if not given or None in given or prop.field in names:
            return None
        remedy = f"The fields are: {', '.join(names)}." if names else "Capture it in the grammar as {field:pattern}."
        cause = f'its value has no field "{prop.field}".' if prop.field else "it has no gx:field."
        return cause, guess(prop.field or "", names, remedy)

    def _without_a_grammar(self, prop: Property) -> _Why | None:
        ontology = self._ontology
        if not prop.range and self._axioms.where(prop.iri, RDF.type, OWL.ObjectProperty):
            return "no named class is its rdfs:range.", "Give it one whose subclasses have labels, or a gx:grammar."
        if not prop.range:
            return (
                "it has no gx:grammar.",
                "Name one and a gx:indicator, or give it a label and an XSD datatype as range.",
            )
        leads_on = any(ontology.has_labels(iri) and ontology.path(prop.range, iri) for iri in ontology.concepts)
        is_named = any(other.names_parts == prop.range for other in ontology.properties.values())
        if ontology.has_labels(prop.range) or leads_on or is_named:
            return None
        cause = f"no word stands for its range {self._axioms.short(prop.range)}."
        return cause, "Give that class or its subclasses labels, or the property a gx:grammar."
