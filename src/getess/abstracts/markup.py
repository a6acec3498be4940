"""Which embedded objects describe a class, and the address that one gives."""

from collections.abc import Iterator

from getess.abstracts.reading import Reading
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Ontology
from getess.language.values.value import Value
from getess.structure.document import Item

# Under these keys a page's own subjects stand; under others (author, location, brand) stand other people's.
_CONTAINERS = ("mainEntity", "about", "publisher", "provider", "copyrightHolder", "itemListElement", "item")


def items_of(reading: Reading, concept: Concept) -> list[Item]:
    ontology = reading.analysis.knowledge.ontology
    return [item for item in _own_items(reading.document.items) if item_class(item, concept, ontology)]


def item_class(item: Item, concept: Concept, ontology: Ontology) -> str | None:
    """The class, at or below `concept`, that the item's type stands for."""
    if not item.types:
        return None
    candidates = (*ontology.subclasses(concept.iri), concept)
    return next((other.iri for other in candidates if other.markup_types.intersection(item.types)), None)


def _own_items(items: tuple[str | Item, ...]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Item):
            yield item
            for key in _CONTAINERS:
                yield from _own_items(item.values.get(key, ()))


def item_address(item: Item, reading: Reading) -> Value | None:
    """Written out as on an envelope and read by the address grammar, so that it compares with those in the text."""
    knowledge = reading.analysis.knowledge
    for prop in knowledge.ontology.properties.values():
        for name in prop.grammars if prop.range else ():
            if knowledge.grammars[name].type == "address":
                keys = {
                    part.field: terms.local_name(part.iri)
                    for part in knowledge.ontology.properties_of(prop.range or "")
                }
                for given in item.values.get(terms.local_name(prop.iri), ()):
                    found = [value for text in _envelopes(given, keys) for value in reading.scanner.in_text(name, text)]
                    if found:
                        return max(found, key=lambda value: value.weight)
    return None


def _envelopes(address: str | Item, keys: dict[str | None, str]) -> list[str]:
    if isinstance(address, str):
        return [address]
    street, code, city, country = (
        " ".join(address.texts(keys[name])[:1]) for name in ("street", "postal_code", "city", "country")
    )
    return [f"{street}\n{code} {city}\n{country}", f"{street}\n{city}\n{code}\n{country}"]
