"""The words of the ontology, as questions use them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from getess.knowledge import terms
from getess.knowledge.asking import AskedKind
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Option, Use
from getess.questions.shapes import Shape, words_of
from getess.questions.words import MIN_STEM_LETTERS, Wording, key_of

MIN_OPEN_LETTERS = 4
# How surely a word means its term in a question. Names in the store weigh from 0.6 to 0.9.
ASKED, LABEL, OPTION, INDICATOR, GUESSED, AMBIGUOUS = 1.05, 1.0, 0.98, 0.95, 0.93, 0.8
INEXACT = 0.01
"""Less for an inflected form or a wildcard, so that the word as it is written wins."""

_WEIGHTS = {Use.CONCEPT: LABEL, Use.AMBIGUOUS: AMBIGUOUS, Use.INDICATOR: INDICATOR}


@dataclass(frozen=True, slots=True)
class Entry:
    term: str | AskedKind
    """A class, a property, or a kind of a class."""
    text: str
    language: str | None
    weight: float
    option: Option | None = None
    """Of that property."""
    inflected: bool = False


class Vocabulary:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.ontology = knowledge, knowledge.ontology
        self.wording = Wording(knowledge.grammars)
        self.shapes = [Shape(concept, knowledge, self.wording) for concept in self.ontology.subjects]
        self.entries = [*self._listed(), *self._guessed()]
        self._whole: dict[str, list[Entry]] = defaultdict(list)
        self._open: list[tuple[str, Entry]] = []
        self._blocked = {key_of(word.text) for word in self.ontology.words if word.use is Use.BLOCKER}
        for entry in self.entries:
            if len(key := key_of(entry.text)) > 1:
                self._whole[key].append(entry)
                self._open += [(key, entry)] * ("*" in entry.text and len(key) >= MIN_OPEN_LETTERS)

    def _listed(self) -> Iterator[Entry]:
        ontology = self.ontology
        yield from (Entry(word.term, word.text, word.language, ASKED) for word in ontology.asking.words)
        options = {
            one.id: (prop.iri, one) for prop in ontology.properties.values() for one in prop.options if one.value
        }
        for word in ontology.words:
            if word.use in _WEIGHTS:
                yield Entry(word.term, word.text, word.language, _WEIGHTS[word.use])
            elif word.use is Use.CUE and word.term in options:
                yield Entry(options[word.term][0], word.text, word.language, OPTION, options[word.term][1])

    def _guessed(self) -> Iterator[Entry]:
        """So that a domain which never thought of questions has words for its terms."""
        described = {word.term for word in self.ontology.asking.words}
        for concept in self.ontology.subjects:
            if concept.iri not in described:
                for text, language in self._class_words(concept):
                    # These are mostly in the plural.
                    yield Entry(concept.iri, text, language, GUESSED, inflected=language is not None)
                    for stem in self.wording.stems(key_of(text))[1:]:
                        yield Entry(concept.iri, stem, language, AMBIGUOUS)
        # The code of an option, as "room" is of "per room", must not displace the class of that name.
        taken = {key_of(word.text) for word in self.ontology.words if word.use is Use.CONCEPT}
        for prop in self.ontology.properties.values():
            if prop.iri not in described and not prop.field:
                yield Entry(prop.iri, words_of(prop.iri), None, AMBIGUOUS)
            for option in (option for option in prop.options if option.value and option.kind == "text"):
                if key_of(code := option.value or "") not in taken:
                    yield Entry(prop.iri, code, None, AMBIGUOUS, option)

    def _class_words(self, concept: Concept) -> Iterator[tuple[str, str | None]]:
        """Its name, those of its views, and the headings over lists of it."""
        yield words_of(concept.iri), None
        for domain in (domain for domain in self.knowledge.domains if not domain.is_built_in):
            for view in domain.views:
                if f":{terms.local_name(concept.iri)} " in view.read_text("utf-8", errors="replace"):
                    yield view.stem, "en"
        cued = {context for cue in concept.cues if cue.weight > 0 for context in cue.under}
        for word in (word for word in self.ontology.words if word.use is Use.HEADING):
            # Beside the headings over the whole list, the others name its sections. What those end in is still general.
            if word.term in (concept.listed_under or cued) or (word.term in cued and word.text.startswith("*")):
                yield word.text.lstrip("*"), word.language

    def find(self, key: str, last_word: int = 0) -> list[Entry]:
        """For the glued keys of some words, of which the last begins at `last_word`."""
        found = list(self._whole.get(key, ()))
        for stem in self.wording.stems(key, last_word + 1 if last_word else MIN_STEM_LETTERS)[1:]:
            entries = self._whole.get(stem, ())
            found += (replace(entry, weight=entry.weight - INEXACT, inflected=True) for entry in entries)
        for start, entry in self._open:
            goes_on = entry.text.endswith("*") and key.startswith(start) and len(start) > last_word
            if goes_on or (entry.text.startswith("*") and not last_word and key.endswith(start)):
                found.append(replace(entry, weight=entry.weight - 2 * INEXACT))
        return found

    def is_blocked(self, key: str) -> bool:
        return not self._blocked.isdisjoint(self.wording.stems(key))

    def class_of(self, entry: Entry) -> str | None:
        term = entry.term.concept if isinstance(entry.term, AskedKind) else entry.term
        return term if term in self.ontology.concepts else None

    def label(self, term: str, language: str, *, plural: bool = False) -> str | None:
        """The word by which a question would call it. A plural is one of its words that inflects another."""
        entries = (entry for entry in self.entries if entry.term == term and entry.language == language)
        words = [entry.text for entry in entries if "*" not in entry.text and not entry.option]
        plurals = (word for word in words if any(one.inflected and one.term == term for one in self.find(key_of(word))))
        return next(plurals if plural else iter(words), words[0] if words else None)


@lru_cache(maxsize=4)
def vocabulary_of(knowledge: Knowledge) -> Vocabulary:
    return Vocabulary(knowledge)
