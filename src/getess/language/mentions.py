"""Find the words of the ontology in a text: inflected, in any umlaut spelling, or as the head of a compound."""

import re
from collections import defaultdict
from collections.abc import Container
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter, itemgetter

from getess.frozen import frozen
from getess.knowledge.lexicon import COMPOUNDING_LANGUAGE, INFLECTED, MIN_HEAD_LETTERS, Entry
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Ontology, Use
from getess.knowledge.spelling import searchable
from getess.language.dictionary import lemma_of

MAX_ENDING = 3
MIN_MODIFIER = 2
MAX_WORD_LENGTH = 60

_LETTERS = re.compile(rf"[^\W\d_]{{0,{MAX_WORD_LENGTH}}}")
_WEB_ADDRESS = re.compile(r"(?:https?://|www\.|@)\S+")
_OF_CONTEXTS = (Use.CUE, Use.HEADING)
_OF_CONCEPTS = (Use.CONCEPT, Use.AMBIGUOUS)
_CONCEPT, _BLOCKER = Use.CONCEPT, Use.BLOCKER  # In a loop, looking up a member of an enumeration is slow.
_BREAKS = frozenset(("", *" \n.,:"))
_FIRST = itemgetter(0)
_ORDER = attrgetter("start", "end", "term", "use", "label")
_SENSE = attrgetter("end", "term", "use")
_UMLAUTS = (("ae", "ä"), ("oe", "ö"), ("ue", "ü"))


@frozen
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


_Ranked = tuple[int, Mention, Entry]
"""With its start, by which it is sorted."""


def find_mentions(
    text: str, language: str | None, knowledge: Knowledge, *, in_record: bool = False, without: Container[str] = ()
) -> list[Mention]:
    """In order of position. Among concepts, among indicators and within each other term, the longest match wins.

    The terms in `without` do not compete.
    """
    folded, ontology = searchable(text), knowledge.ontology
    hits = (knowledge.record_lexicon if in_record else knowledge.lexicon).search(folded)
    if not hits:
        return []
    in_address, groups = _web_addresses(text), _groups_by_sense(knowledge)
    rivals: dict[object, list[_Ranked]] = defaultdict(list)
    for start, end, entries in hits:
        if in_address[start]:
            continue
        for entry in entries:
            word = entry.word
            if word.term not in without and (mention := _match(text, folded, start, end, entry, language)):
                for group in groups[word.term, word.use]:
                    rivals[group].append((mention.start, mention, entry))
    found: list[Mention] = []
    for ranked in rivals.values():
        found += _longest(ranked)
    if len(found) < 2:
        return found
    found.sort(key=_ORDER)
    once = found[:1] + [b for a, b in pairwise(found) if a.start != b.start or _SENSE(a) != _SENSE(b)]
    concepts = [mention for mention in once if mention.use is _CONCEPT]
    modifiers = {a for a, b in pairwise(concepts) if a.end + 1 == b.start and _modifies(a, b, text, ontology)}
    return [mention for mention in once if mention not in modifiers] if modifiers else once


def _web_addresses(text: str) -> bytearray:
    """1 for each character of one."""
    inside = bytearray(len(text) + 1)
    for address in _WEB_ADDRESS.finditer(text) if "@" in text or "www." in text or "://" in text else ():
        start = address.start()
        while (
            address[0][0] == "@"
            and start
            and address.start() - start < MAX_WORD_LENGTH
            and _in_mailbox(text[start - 1])
        ):
            start -= 1
        inside[start : address.end()] = b"\1" * (address.end() - start)
    return inside


@lru_cache(maxsize=4)
def _groups_by_sense(knowledge: Knowledge) -> dict[tuple[str, Use], list[object]]:
    senses = {(word.term, word.use) for word in knowledge.ontology.words}
    return {sense: _groups(*sense, knowledge.ontology) for sense in senses}


def _groups(term: str, use: Use, ontology: Ontology) -> list[object]:
    """Those within which a mention competes for its characters."""
    if term in ontology.concepts:
        return [Use.CONCEPT]
    if term in ontology.properties:
        return [Use.INDICATOR]
    if use is Use.BLOCKER:
        return [(term, Use.CUE), (term, Use.HEADING)]
    return [(term, use)] if use in _OF_CONTEXTS else []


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
    if folded[end : end + 1] not in _BREAKS and folded[end - 1].isalpha() and (rest := _LETTERS.match(folded, end)):
        last = rest.end()
        if last - end > MAX_ENDING and not entry.open_end:
            return None
    if start and folded[start - 1].isalpha() and folded[start].isalpha():
        while first and folded[first - 1].isalpha() and start - first < MAX_WORD_LENGTH:
            first -= 1
        if not (entry.open_start and start - first >= MIN_MODIFIER):
            return None
    if word.use in _OF_CONCEPTS and text[first:last].islower() and _needs_capital(entry, language):
        return None
    if entry.whole and (last == end or entry.open_end):
        return Mention(first, last, word.term, word.use, text[first:last], word.text)
    if word.use not in INFLECTED or last - end > MAX_ENDING:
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
    return any(lemma_of(spelling, language).lower() == lemma for spelling in spellings)


def _longest(ranked: list[_Ranked]) -> list[Mention]:
    """Matches of equal rank on one span all stay: a word may name several concepts."""
    ranked.sort(key=_FIRST)
    kept: list[Mention] = []
    first = end = 0
    for index, (_, mention, _) in enumerate(ranked, start=1):
        if mention.end > end:
            end = mention.end
        if index == len(ranked) or ranked[index][0] >= end:
            if index > first + 1:
                kept += _among(ranked[first:index])
            elif mention.use is not _BLOCKER:
                kept.append(mention)
            first = index
    return kept


def _among(overlapping: list[_Ranked]) -> list[Mention]:
    claims = [((m.end - start, not entry.open_end, len(entry.form), -start), m) for start, m, entry in overlapping]
    taken: set[int] = set()
    granted, kept = set(), []
    for claim, mention in sorted(claims, key=_FIRST, reverse=True):
        if claim in granted:
            kept.append(mention)
        elif taken.isdisjoint(span := range(mention.start, mention.end)):
            taken.update(span)
            granted.add(claim)
            kept.append(mention)
    blocked = {(mention.start, mention.term) for mention in kept if mention.use is _BLOCKER}
    return [mention for mention in kept if (mention.start, mention.term) not in blocked] if blocked else kept
