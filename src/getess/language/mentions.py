"""Find the words of the ontology in a text: inflected, in any umlaut spelling, or as the head of a compound."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter

import simplemma

from getess.knowledge.lexicon import COMPOUNDING_LANGUAGE, MIN_HEAD_LETTERS, Entry
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Ontology, Use
from getess.knowledge.spelling import searchable

MAX_ENDING = 3
MIN_MODIFIER = 2
MAX_WORD_LENGTH = 60

_LETTERS = re.compile(rf"[^\W\d_]{{0,{MAX_WORD_LENGTH}}}")
_WEB_ADDRESS = re.compile(r"(?:https?://|www\.|@)\S+")
_OF_CONTEXTS = (Use.CUE, Use.HEADING)
_OF_CONCEPTS = (Use.CONCEPT, Use.AMBIGUOUS)
_INFLECTED = (*_OF_CONCEPTS, Use.BLOCKER)
_ORDER = attrgetter("start", "end", "term", "use", "label")
_PLACE_AND_SENSE = attrgetter("start", "end", "term", "use")
_UMLAUTS = (("ae", "ä"), ("oe", "ö"), ("ue", "ü"))
_Rank = tuple[int, bool, int]


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but a frozen one takes three times as long to make.
class Mention:
    start: int
    end: int
    term: str
    use: Use
    lemma: str
    """The word as written, without its inflection."""
    label: str
    """The word of the ontology that it matched."""
    plural: bool = False


def find_mentions(
    text: str, language: str | None, knowledge: Knowledge, *, in_record: bool = False, without: Container[str] = ()
) -> list[Mention]:
    """In order of position. Among concepts, among indicators and within each other term, the longest match wins.

    The terms in `without` do not compete.
    """
    folded, ontology = searchable(text), knowledge.ontology
    in_address = bytearray(len(text) + 1)
    for address in _WEB_ADDRESS.finditer(text):
        start = address.start()
        while (
            address[0][0] == "@"
            and start
            and address.start() - start < MAX_WORD_LENGTH
            and _in_mailbox(text[start - 1])
        ):
            start -= 1
        in_address[start : address.end()] = b"\1" * (address.end() - start)
    rivals: dict[object, list[tuple[_Rank, Mention]]] = defaultdict(list)
    for start, end, entries in (knowledge.record_lexicon if in_record else knowledge.lexicon).search(folded):
        for entry in entries if not in_address[start] else ():
            if entry.word.term not in without and (mention := _match(text, folded, start, end, entry, language)):
                rank = (mention.end - mention.start, not entry.open_end, len(entry.form))
                for group in _groups(mention, ontology):
                    rivals[group].append((rank, mention))
    if not rivals:
        return []
    found = sorted((mention for group in rivals.values() for mention in _longest(group)), key=_ORDER)
    once = [next(spellings) for _, spellings in groupby(found, key=_PLACE_AND_SENSE)]
    concepts = [mention for mention in once if mention.use is Use.CONCEPT]
    modifiers = {mention for mention, following in pairwise(concepts) if _modifies(mention, following, text, ontology)}
    return [mention for mention in once if mention not in modifiers] if modifiers else once


def _groups(mention: Mention, ontology: Ontology) -> list[object]:
    """Those within which it competes for its characters."""
    if mention.term in ontology.concepts:
        return [Use.CONCEPT]
    if mention.term in ontology.properties:
        return [Use.INDICATOR]
    if mention.use is Use.BLOCKER:
        return [(mention.term, Use.CUE), (mention.term, Use.HEADING)]
    return [(mention.term, mention.use)] if mention.use in _OF_CONTEXTS else []


def _modifies(mention: Mention, following: Mention, text: str, ontology: Ontology) -> bool:
    """The whole in front of its part, as in 'Hotel-Parkplatz'. In 'Hotel-Restaurant Linde' a name follows."""
    if text[mention.end : following.start] != "-":
        return False
    after = text[following.end : following.end + 2]
    return bool(ontology.path(mention.term, following.term)) and not (after[:1] == " " and not after[1:].islower())


def _in_mailbox(character: str) -> bool:
    return character.isalnum() or character in "._-"


def _match(text: str, folded: str, start: int, end: int, entry: Entry, language: str | None) -> Mention | None:
    word, first, last = entry.word, start, end
    if folded[end - 1].isalpha() and (rest := _LETTERS.match(folded, end)):
        last = rest.end()
    if folded[start].isalpha():
        while first and folded[first - 1].isalpha() and start - first < MAX_WORD_LENGTH:
            first -= 1
    if first < start and not (entry.open_start and start - first >= MIN_MODIFIER):
        return None
    if word.use in _OF_CONCEPTS and text[first:last].islower() and _needs_capital(entry, language):
        return None
    if entry.whole and (last == end or entry.open_end):
        return Mention(first, last, word.term, word.use, text[first:last], word.text)
    if word.use not in _INFLECTED or last - end > MAX_ENDING:
        return None
    if not _is_inflection(folded[start:last].split()[-1], entry.form.split()[-1], word.language or language):
        return None
    lemma = text[first : start + 1] + entry.form[1:]
    genitive = (
        word.language == COMPOUNDING_LANGUAGE and folded[last - 2 : last] == "es" and not entry.form.endswith("e")
    )
    return Mention(first, last, word.term, word.use, lemma, word.text, plural=not genitive)


def _needs_capital(entry: Entry, language: str | None) -> bool:
    """German writes nouns with a capital, which tells them from short words of other kinds and from English."""
    if entry.word.text.lstrip("*")[0].isupper():
        foreign = language is not None and entry.word.language not in (None, language)
        return foreign or (len(entry.form) < MIN_HEAD_LETTERS and not entry.word.text.isupper())
    return language == COMPOUNDING_LANGUAGE and entry.word.use is Use.AMBIGUOUS


@lru_cache(maxsize=20_000)
def _is_inflection(token: str, lemma: str, language: str | None) -> bool:
    if token == lemma + "s":  # Loanwords and abbreviations, which no dictionary holds.
        return True
    if language not in (COMPOUNDING_LANGUAGE, "en") or token == lemma:
        return False
    spellings = {token}
    if language == COMPOUNDING_LANGUAGE:
        for spelled, umlaut in _UMLAUTS:
            spellings |= {spelling.replace(spelled, umlaut) for spelling in spellings}
        spellings = {spelling.capitalize() for spelling in spellings}
    return any(simplemma.lemmatize(spelling, lang=language).lower() == lemma for spelling in spellings)


def _longest(ranked: list[tuple[_Rank, Mention]]) -> list[Mention]:
    """Matches of equal rank on one span all stay: a word may name several concepts."""
    taken, claims, kept = set[int](), set[tuple[int, _Rank]](), []
    for rank, mention in sorted(ranked, key=lambda pair: (pair[0], -pair[1].start), reverse=True):
        span, claim = range(mention.start, mention.end), (mention.start, rank)
        if claim in claims or taken.isdisjoint(span):
            taken.update(span)
            claims.add(claim)
            kept.append(mention)
    blocked = {(mention.start, mention.term) for mention in kept if mention.use is Use.BLOCKER}
    return [mention for mention in kept if (mention.start, mention.term) not in blocked] if blocked else kept
