"""The pieces that function words and the ontology's words give, for one class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.knowledge import terms
from getess.knowledge.asking import AskedKind
from getess.knowledge.ontology import Option
from getess.questions.pieces import Asks, Piece
from getess.questions.plan import HasOption, HasPart, IsA
from getess.questions.shapes import Route, Shape
from getess.questions.vocabulary import AMBIGUOUS, ASKED, Entry, Vocabulary
from getess.questions.words import MAX_PHRASE_WORDS, PRICE_ROLES, UNITS, Role, Token, glued, lead

IDLE_WEIGHT = 0.4
"""Of a word such as 'when', for a class that has no date."""
LONE_WEIGHT = 0.72
"""Of a part or a qualifier with nothing beside it that it could belong to. A name in the store is likelier."""
BORROWED = 0.1
"""Less for a property that only the site's operator has."""
OTHER_SENSE = 0.03
"""Less for the less likely sense of a word that is a class of things and of their parts."""


@dataclass(frozen=True, slots=True)
class Hit:
    """Some tokens that are a word of the ontology."""

    first: int
    end: int
    entries: tuple[Entry, ...]


def find_hits(tokens: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Hit]:
    for first in range(len(tokens)):
        for end in range(first + 1, min(first + MAX_PHRASE_WORDS, len(tokens)) + 1):
            if entries := _entries(tokens[first:end], vocabulary):
                yield Hit(first, end, entries)
        # The two halves of a verb: "Fällt das Konzert aus?"
        if first < len(tokens) - 2 and tokens[-1].role and not tokens[first].role:
            found = _entries([tokens[first], tokens[-1]], vocabulary)
            if entries := tuple(entry for entry in found if not entry.inflected):
                yield Hit(first, first + 1, entries)


def _entries(words: Sequence[Token], vocabulary: Vocabulary) -> tuple[Entry, ...]:
    is_slashed = words[0].text == "/"  # As in "80 €/Nacht".
    if not (words[0].key or is_slashed) or not words[-1].key or any(word.role is Role.COMMA for word in words):
        return ()
    found = vocabulary.find(glued(words), len(glued(words[:-1])))
    found = [entry for entry in found if entry.text.startswith("/") == is_slashed]
    if len(words) > 1 and (words[0].role or words[-1].role):  # "Geschäftsführer in" is no woman.
        found = [entry for entry in found if not entry.text.strip("*").isalpha()]
    return tuple(entry for entry in found if not all(word.role for word in words) or _outweighs(entry, words))


def _outweighs(entry: Entry, words: Sequence[Token]) -> bool:
    """Pages have "mit" and "when" as labels too. In a question those are function words, unlike "pro Woche"."""
    if len(words) == 1:
        return bool(entry.option) and words[0].role in UNITS
    return (entry.weight == ASKED or bool(entry.option)) and " " in entry.text


def function_pieces(tokens: Sequence[Token], shape: Shape) -> Iterator[Piece]:
    for first, token in enumerate(tokens):
        if token.role and not token.goes_on:
            end = next((end for end in range(first + 1, len(tokens)) if not tokens[end].goes_on), len(tokens))
            is_idle = (token.role in PRICE_ROLES and not shape.money) or (token.role is Role.WHEN and not shape.when)
            yield Piece(first, end, token.role, IDLE_WEIGHT if is_idle or token.role in UNITS else 1)


def names_class(hit: Hit, shape: Shape, vocabulary: Vocabulary) -> bool:
    classes = filter(None, map(vocabulary.class_of, hit.entries))
    return any(vocabulary.ontology.is_a(iri, shape.concept.iri) for iri in classes)


def word_pieces(hits: Sequence[Hit], tokens: Sequence[Token], shape: Shape, vocabulary: Vocabulary) -> Iterator[Piece]:
    head = next((hit for hit in hits if names_class(hit, shape, vocabulary)), None)
    is_priced = any(token.role in PRICE_ROLES or token.text[0].isdigit() for token in tokens)
    for hit in hits:
        role = lead(tokens, hit.first)[0]
        is_had = role in (Role.WITH, Role.NOT) or (role is Role.VERB and hit is not head)
        for entry in hit.entries:
            if iri := vocabulary.class_of(entry):
                yield from _of_class(hit, entry, iri, shape, is_had=is_had, is_lone=not head and not is_had)
            elif entry.option:
                for route in shape.to_property(str(entry.term)):
                    is_lone = not route.is_direct and not is_priced and hit.end - hit.first == 1
                    weight = LONE_WEIGHT if is_lone else entry.weight
                    yield Piece(hit.first, hit.end, HasOption(route, entry.option), weight, is_sure=weight > AMBIGUOUS)
        for piece in _of_properties(hit, shape, is_had=is_had):
            is_foreign = not head and _is_anothers_part(hit, shape, vocabulary)
            yield replace(piece, weight=min(piece.weight, LONE_WEIGHT - OTHER_SENSE)) if is_foreign else piece


def _is_anothers_part(hit: Hit, shape: Shape, vocabulary: Vocabulary) -> bool:
    """'rooms under 80 euros' seeks what has rooms, and not the room in which each event takes place."""
    classes = filter(None, (vocabulary.class_of(entry) for entry in hit.entries if entry.weight > AMBIGUOUS))
    return any(not shape.to_class(iri) and any(one.to_class(iri) for one in vocabulary.shapes) for iri in classes)


def _of_class(hit: Hit, entry: Entry, iri: str, shape: Shape, *, is_had: bool, is_lone: bool) -> Iterator[Piece]:
    # A guessed stem does not make a plural of the class's own name: "course" is not "cours" with an ending.
    forms = [other for other in hit.entries if other.term == entry.term]
    plural = any(one.inflected for one in [other for other in forms if other.weight > AMBIGUOUS] or forms)
    piece = Piece(hit.first, hit.end, None, entry.weight, plural, is_sure=entry.weight > AMBIGUOUS)
    if shape.ontology.is_a(iri, shape.concept.iri):
        sense = IsA(iri, entry.term if isinstance(entry.term, AskedKind) else None)
        yield replace(piece, sense=sense, weight=entry.weight - OTHER_SENSE * is_had)
    elif routes := shape.to_class(iri):
        weight = LONE_WEIGHT if is_lone else entry.weight - OTHER_SENSE * (not is_had)
        yield replace(piece, sense=HasPart(tuple(routes), iri), weight=weight)


def _of_properties(hit: Hit, shape: Shape, *, is_had: bool) -> Iterator[Piece]:
    """One piece for all the properties that the word fits best."""
    weights: dict[Route, float] = {}
    for entry in (entry for entry in hit.entries if not entry.option):
        if entry.term == terms.SOURCE:
            yield Piece(hit.first, hit.end, Asks(()), entry.weight)
        for route in shape.to_property(str(entry.term)):
            weights[route] = max(entry.weight - BORROWED * route.by_operator, weights.get(route, 0))
    if weights:
        best = max(weights.values())
        routes = tuple(route for route, weight in weights.items() if weight == best)
        yield Piece(hit.first, hit.end, Asks(routes), best, is_sure=best > AMBIGUOUS)
        # To have a flag is to have it set.
        if len(routes) == 1 and routes[0].last.datatype == terms.XSD + "boolean" and is_had:
            yield Piece(hit.first, hit.end, HasOption(routes[0], Option("", "true", "flag")), best + OTHER_SENSE)
