"""All words of the ontology in one automaton, so that a page is searched once."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick

from getess.frozen import frozen
from getess.knowledge.ontology import Use, Word
from getess.knowledge.spelling import searchable, spell_out_umlauts

MIN_HEAD_LETTERS = 5
"""A shorter label ends too many unrelated words to be taken for the head of a compound."""
COMPOUNDING_LANGUAGE = "de"
INFLECTED = (Use.CONCEPT, Use.AMBIGUOUS, Use.BLOCKER)

_LETTER = re.compile(r"[^\W\d_]")
_LAST_VOWEL = re.compile(r"(au|[aou])(?=[^aeiouäöü ]+(?:e[lnr])?$)")
_OPEN_END = re.compile(r"[ay]$(?<=\w{5})")
_UMLAUT = {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}


@frozen
class Entry:
    """A word under one of the strings by which it is searched."""

    word: Word
    form: str
    """The word as it is searched, without wildcards."""
    whole: bool
    """False for a stem, which only an inflected form can complete."""
    open_start: bool
    open_end: bool


class Lexicon:
    def __init__(self, words: Iterable[Word]) -> None:
        entries: dict[str, list[Entry]] = defaultdict(list)
        for word in words:
            for key, entry in _entries(word):
                entries[key].append(entry)
        # A letter such as the 'T' before a phone number is in most words, and would be nine in ten of all matches.
        self._letters = {key: entries.pop(key) for key in [*entries] if _is_a_lone_letter(key, entries[key])}
        letters = f"[{''.join(self._letters)}]" if self._letters else "(?!)"
        self._letter = re.compile(f"{letters}(?![a-z])(?<![a-z].)")
        self._automaton = AhoCorasick(list(entries), store_patterns=False)
        self._keys = [_key(key, group) for key, group in entries.items()]

    def search(self, folded: str) -> list[tuple[int, int, list[Entry]]]:
        """Every place in a `searchable` text where a word or its stem may begin."""
        found, keys = [], self._keys
        for index, start, end in self._automaton.find_matches_as_indexes(folded, overlapping=True):
            begins_a_word, ends_a_word, entries = keys[index]
            if not (begins_a_word and start and folded[start - 1].isalpha()) and not (
                ends_a_word and _LETTER.match(folded, end)
            ):
                found.append((start, end, entries))
        for letter in self._letter.finditer(folded) if self._letters else ():
            found.append((letter.start(), letter.end(), self._letters[letter[0]]))
        return found


def _key(key: str, entries: list[Entry]) -> tuple[bool, bool, list[Entry]]:
    """With whether it counts only at the start of a word, and only at the end of one."""
    may_go_on = any(entry.open_end or entry.word.use in INFLECTED for entry in entries)
    return key[0].isalpha() and not any(e.open_start for e in entries), key[-1].isalpha() and not may_go_on, entries


def _is_a_lone_letter(key: str, entries: list[Entry]) -> bool:
    """It counts only where no other letter touches it."""
    fixed = all(e.word.use in (Use.INDICATOR, Use.CUE) and not e.open_start and not e.open_end for e in entries)
    return len(key) == 1 and key.isalpha() and fixed


def _entries(word: Word) -> Iterator[tuple[str, Entry]]:
    text = word.text.strip("*")
    concept = word.use in (Use.CONCEPT, Use.AMBIGUOUS)
    heads_compounds = concept and word.language == COMPOUNDING_LANGUAGE and len(text) >= MIN_HEAD_LETTERS
    open_start, open_end = word.text.startswith("*") or heads_compounds, word.text.endswith("*")
    for form in dict.fromkeys(filter(None, (searchable(text), searchable(text.replace("-", ""))))):
        stems = _stems(form) if word.use in INFLECTED and not open_end else []
        for key in dict.fromkeys((form, *stems)):
            for spelling in dict.fromkeys((key, key.replace("ß", "ss"), spell_out_umlauts(key))):
                yield spelling, Entry(word, form, key == form, open_start, open_end)


def _stems(form: str) -> list[str]:
    """What inflected forms begin with where they do not begin with the word: 'häus', 'saun', 'facilit'."""
    return [_LAST_VOWEL.sub(lambda vowel: _UMLAUT[vowel[0]], form), _OPEN_END.sub("", form)]
