"""One word for two terms, where nothing else tells them apart."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rdflib import Literal

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.compile import Compiled
from getess.knowledge.findings import Finding, Position
from getess.knowledge.ontology import Conditions, Ontology, Property, Use, Word
from getess.knowledge.spelling import searchable, spell_out_umlauts

_REMEDIES = {
    Use.CONCEPT: "Each mention gives both. Keep the word for one, or tell them apart with gx:requires.",
    Use.INDICATOR: "Its value may go to either. Keep the label for one, or tell them apart with gx:requires.",
    Use.CUE: "Keep the word for one of them.",
}


def colliding_labels(compiled: Compiled) -> Iterator[Finding]:
    axioms, ontology = compiled.axioms, compiled.ontology
    spellings: dict[tuple[str, Use], dict[str, Word]] = defaultdict(dict)
    for word in (word for word in ontology.words if word.use in _REMEDIES):
        spellings[spell_out_umlauts(searchable(word.text)), word.use].setdefault(word.term, word)
    for words in spellings.values():
        for pair in combinations(words.values(), 2):
            if _collide(*pair, ontology):
                # The user's word is the one to change.
                other, word = sorted(pair, key=lambda one: _rank(_position(one, axioms), axioms))
                first, second = axioms.short(word.term), axioms.short(other.term)
                whom = f"two options of {first}" if word.use is Use.CUE else f"{first} and for {second}"
                message = f'"{word.text}" stands for {whom} ({_position(other, axioms)}).'
                yield Finding("collision", _position(word, axioms), message, _REMEDIES[word.use], "warning")


def _collide(one: Word, other: Word, ontology: Ontology) -> bool:
    if one.use is Use.CUE:
        return any({one.term, other.term} <= {o.id for o in prop.options} for prop in ontology.properties.values())
    if one.use is Use.CONCEPT:
        first, second = ontology.concepts[one.term], ontology.concepts[other.term]
        # A word for a subject's class classifies the subject, and may well name one of its parts too.
        is_a_subject = {any(ontology.concepts[iri].occurs for iri in one.ancestors) for one in (first, second)}
        return len(is_a_subject) == 1 and not _are_told_apart(first.conditions, second.conditions)
    if not {one.term, other.term} <= ontology.properties.keys():
        return False
    return _are_rivals(ontology.properties[one.term], ontology.properties[other.term], ontology)


def _are_rivals(one: Property, other: Property, ontology: Ontology) -> bool:
    """One thing has both, and they take the same kind of value."""
    takes_the_same = bool(set(one.own_grammars) & set(other.own_grammars)) or not (one.grammars or other.grammars)
    is_kin = one.iri in other.supers or other.iri in one.supers or terms.NAME in (*one.supers, *other.supers)
    shared = any({one, other} <= set(ontology.properties_of(iri)) for iri in ontology.concepts)
    return takes_the_same and shared and not is_kin and not _are_told_apart(one.conditions, other.conditions)


def _are_told_apart(one: Conditions, other: Conditions) -> bool:
    return one.requires != other.requires


def _position(word: Word, axioms: Axioms) -> Position | None:
    for predicate, value in axioms.graph.predicate_objects(axioms.node(word.term)):
        if isinstance(value, Literal) and word.text in (" ".join(part.split()) for part in [value, *value.split(",")]):
            return axioms.where(word.term, predicate, value)
    return None


def _rank(position: Position | None, axioms: Axioms) -> tuple[bool, int]:
    return position in axioms.own.values(), (position and position.line) or 0
