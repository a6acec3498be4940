"""The datatypes of the values that each type of grammar gives, and of their fields."""

from collections.abc import Iterator, Mapping

from getess.knowledge.grammar import Grammar, Grammars
from getess.knowledge.ontology import Ontology, Property
from getess.knowledge.plugins import is_a_plugins

_NOT_STRINGS = {"flag": "boolean", "integer": "integer", "decimal": "decimal", "date": "date", "time": "time"}
_FIELDS: dict[str, dict[str, str]] = {
    "integer": {"number": "integer"},
    "decimal": {"number": "decimal"},
    "money": {"currency": "string", "amount": "decimal", "low": "decimal", "high": "decimal"},
    "email": {"host": "string"},
    "person": {"name": "string", "title": "string"},
    "vat_id": {"valid": "boolean"},
    "address": dict.fromkeys(("street", "box", "postal_code", "city", "country"), "string"),
    "date": {"until": "date"},
    "time": {"until": "time", "zone": "string"},
}
_LACKING = {("address", "box"): {"street"}}
"""By type and variant, the fields that such a value never has."""


def fields_of(grammar: Grammar) -> Mapping[str, str] | None:
    """With the local names of their XSD datatypes. None where only another package knows."""
    if is_a_plugins(grammar.type):
        return None
    if grammar.type not in ("text", "code"):
        return _FIELDS.get(grammar.type, {})
    captured = (group.rpartition("_")[0] for rule in grammar.rules for group in rule.pattern.groupindex)
    return dict.fromkeys((*captured, *(name for rule in grammar.rules for name in rule.constants)), "string")


def grammars_of(prop: Property, grammars: Grammars) -> list[Grammar]:
    return [grammars[name] for name in prop.own_grammars if name in grammars.by_name]


def fields_taken(prop: Property, ontology: Ontology, grammars: Grammars) -> list[str]:
    """Those that its values can have, in the order of their type. Routes may be the only way to it."""
    is_sought = prop.unlabelled or any(word.term == prop.iri for word in ontology.words)
    tags = [tag for other in ontology.properties.values() for tag, target in other.routes.items() if target == prop.iri]
    found = (
        name
        for grammar in grammars_of(prop, grammars)
        for name in fields_of(grammar) or ()
        if is_sought or not tags or any(name not in _LACKING.get((grammar.type, tag), ()) for tag in tags)
    )
    return list(dict.fromkeys(found))


def field_sources(prop: Property, ontology: Ontology) -> Iterator[Property]:
    """The properties from whose values this one takes its field."""
    for other in ontology.properties.values():
        leads_here = other.range in ontology.concepts and prop in ontology.properties_of(other.range or "")
        if other.iri == prop.derived_from or (leads_here and other.grammars):
            yield other


def datatypes_of(prop: Property, ontology: Ontology, grammars: Grammars) -> set[str]:
    """The local names of the XSD datatypes that its values can have. Empty where they are not known, or no literals."""
    own = grammars_of(prop, grammars)
    if prop.range or prop.readers or prop.detail_link or any(is_a_plugins(grammar.type) for grammar in own):
        return set()
    if prop.options:
        kinds = {option.kind for option in prop.options}
        return set() if "term" in kinds else {"boolean" if kind == "flag" else "string" for kind in kinds}
    found = {_NOT_STRINGS.get(grammar.type, "string") for grammar in own}
    for source in field_sources(prop, ontology) if prop.field else ():
        for fields in map(fields_of, grammars_of(source, grammars)):
            if fields is None:
                return set()
            found |= {datatype for name, datatype in fields.items() if name == prop.field}
    return {"dateTime" if name == "time" and prop.on_date else name for name in found}
