"""From what a person typed for a property to the value that the engine would have made of it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import chain
from unicodedata import normalize

from simplemma import lemmatize

from getess.abstracts.claims import key_of, slug, words_of
from getess.abstracts.model import Ref, Site, Value
from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.findings import suggest
from getess.knowledge.grammar import Grammar
from getess.knowledge.ontology import Occurs, Option, Property
from getess.knowledge.spelling import plain, plain_words
from getess.knowledge.value_types import datatypes_of, grammars_of
from getess.language.values.value import Parsed
from getess.review.literals import PLAIN_GRAMMARS, ZONE, Literals
from getess.review.vocabulary import Vocabulary, label_of
from getess.store.corrections.model import Part

MAX_LENGTH = 500
MAX_LISTED_CHOICES = 12


@dataclass(frozen=True, slots=True)
class Typed:
    prop: Property
    """The one that takes the value, which may be another than was asked for."""
    value: Value | Part
    further: tuple[tuple[str, Value], ...] = ()


def tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise GetessError(f"A value can have up to {MAX_LENGTH} characters. Shorten it.")
    words = ("".join(filter(str.isprintable, word)) for word in normalize("NFC", text).split())
    if not (text := " ".join(filter(None, words))):
        raise GetessError("The value is empty. To remove a value, reject it.")
    return text


class Values:
    def __init__(self, site: Site, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._ontology = vocabulary, vocabulary.ontology
        self._grammars, self.literals = vocabulary.knowledge.grammars, Literals(site, vocabulary.knowledge)
        self._language = next((page.language for page in site.pages if page.language), None)

    def read(self, prop: Property, text: str, head: str, *, is_a_quote: bool = False, old: str = "") -> Typed:
        """`head` is the class of the thing that heads the abstract. A quote is what a page said, and may stand.

        So may the words of the `old` value, for what they stand for is taken over from it.
        """
        prop = self._vocabulary.suggested_for.get(prop.iri, prop)
        if prop.options:
            return Typed(prop, self._option(prop, text))
        if prop.range and not prop.grammars and self._ontology.has_labels(prop.range):
            return Typed(prop, self.instance(prop.range, text, head))
        grammars = self._grammars_for(prop)
        parsed, rest = self.literals.parse(text, grammars, is_a_quote=is_a_quote and bool(prop.range)) or (None, "")
        is_free = all(grammar.type == "text" and not _is_a_formula(grammar) for grammar in grammars)
        if is_free and not (parsed and "format" in parsed.fields):
            parsed = Parsed(self._free(prop, text), parsed.fields if parsed else {})
        if not parsed:
            like = f' Write it like "{example}".' if (example := example_of(prop, self._vocabulary)) else ""
            raise GetessError(f'"{text}" cannot be read as a value of {label_of(prop.iri)}.{like}')
        prop = self._ontology.properties[prop.routes.get(parsed.variant or "", prop.iri)]
        if prop.range:
            part = self._part(prop, parsed, rest, head, is_named=is_free)
            is_new = not (is_a_quote or set(plain_words(rest)) <= set(plain_words(old)))
            if is_new and part == self._part(prop, parsed, "", head, is_named=is_free):
                raise GetessError(f'"{rest.strip(" ,;")}" cannot be read as part of this value. Leave it out.')
            return Typed(prop, part)
        derived = (other for other in self._ontology.derived_from(prop.iri) if other.field in parsed.fields)
        further = ((iri, parsed.fields[p.field or ""]) for p in derived for iri in self._vocabulary.implied(p))
        return Typed(prop, parsed.value, tuple(further))

    def concept(self, among: Sequence[str], text: str) -> str:
        """By its name, its code or one of its words."""
        languages = self._grammars.meanings("language_region")
        lemmas = (" ".join(lemmatize(word, language) for word in text.split()) for language in languages)
        if found := next(filter(None, (self._concept(among, one) for one in chain([text], lemmas))), None):
            return found
        labels = sorted({self._vocabulary.label(iri) for iri in among[1:] or among})
        known = [word for iri in among for word in self._vocabulary.words.get(iri, ())]
        choices = f" Choose from: {', '.join(labels)}." if len(labels) <= MAX_LISTED_CHOICES else ""
        advice = suggest(text, [*labels, *known]) or choices or " Add the word as a label of a class first."
        raise GetessError(f'The ontology has no {self._vocabulary.label(among[0])} called "{text}".{advice}')

    def of_class(self, concept: str, *facts: tuple[str, Value | Part]) -> Part:
        own = self._ontology.concepts[concept]
        # A private page has an operator, but that is not known to be an organisation.
        classes = (concept, self._vocabulary.family(concept)[0]) if own.withholds_facts else own.ancestors
        codes = ((terms.KIND, code) for code in own.codes)
        return Part(tuple(dict.fromkeys((*classes, *self._vocabulary.with_aliases(classes)))), (*codes, *facts))

    def instance(self, kind: str, text: str, head: str) -> Part:
        """A thing that a label stands for. Where its class has names, the words around the label are one."""
        among = [kind, *(concept.iri for concept in self._ontology.subclasses(kind))]
        named = [iri for iri in among if terms.NAME in self._ontology.concepts[iri].key]
        inside = None if self._concept(among, text) else self._concept_within(named, text)
        concept = inside or self.concept(among, text)
        way = self._ontology.path(head, concept)
        step = slug(words_of(way[-1].range or kind if way else kind))
        part = self.of_class(concept, (terms.NAME, text if inside else self._vocabulary.label(concept, self._language)))
        return Part(part.classes, part.facts, f"{step}/{slug(text if inside else words_of(concept))}", "head")

    def _concept(self, among: Sequence[str], text: str) -> str | None:
        def names(iri: str) -> tuple[str, ...]:
            concept = self._ontology.concepts[iri]
            return *concept.labels.values(), *self._vocabulary.words.get(iri, ())

        if found := self._vocabulary.find(text, among):
            return found
        # A subclass has the codes of its superclasses too.
        widest_first = sorted(among, key=lambda iri: len(self._ontology.concepts[iri].ancestors))
        coded = (iri for iri in widest_first if plain(text) in map(plain, self._ontology.concepts[iri].codes))
        return next((iri for iri in widest_first if plain(text) in map(plain, names(iri))), next(coded, None))

    def _concept_within(self, among: Sequence[str], text: str) -> str | None:
        words = " ".join(plain_words(text)) + " "
        labels = ((" ".join(plain_words(word)), iri) for iri in among for word in self._vocabulary.words.get(iri, ()))
        return max(((len(label), iri) for label, iri in labels if f"{label} " in words), default=(0, None))[1]

    def _grammars_for(self, prop: Property) -> list[Grammar]:
        if prop.detail_link:
            return []
        datatypes = datatypes_of(prop, self._ontology, self._grammars) or {terms.local_name(prop.datatype or "")}
        plain_ones = [self._grammars[PLAIN_GRAMMARS[name]] for name in sorted(datatypes) if name in PLAIN_GRAMMARS]
        return grammars_of(prop, self._grammars) or plain_ones

    def _free(self, prop: Property, text: str) -> str:
        if prop.detail_link and not re.fullmatch(r"https?://[^\s/]\S*", text):
            raise GetessError(f'"{text}" is no address of a page. Begin it with https://.')
        if prop.field == ZONE and not (zone := self.literals.zone(text)):
            raise GetessError(f'There is no time zone "{text}". Write it like "Europe/Berlin".')
        if prop.field == "currency" and not (code := self.literals.currency(text)):
            raise GetessError(f'There is no currency "{text}". Write it like "EUR".')
        if prop.field == "country":
            found = self._grammars["country"].find(f" {text}")
            if not (found or re.fullmatch("[A-Za-z]{2}", text)):
                raise GetessError(f'There is no country "{text}". Write its code, like "DE".')
            return found[0].fields["value"] if found else text.upper()
        return zone if prop.field == ZONE and zone else code if prop.field == "currency" and code else text

    def _part(self, prop: Property, parsed: Parsed, rest: str, head: str, *, is_named: bool) -> Part:
        assert prop.range
        fields = {"name": parsed.value, **parsed.fields} if is_named else parsed.fields
        properties = self._ontology.properties_of(prop.range)
        given: list[tuple[Property, Value | Part]] = [
            (p, fields[p.field or ""]) for p in properties if p.field in fields
        ]
        facts = [(iri, value) for p, value in given for iri in self._vocabulary.implied(p) if value != ""]
        qualifiers = [
            (iri, q) for p, q in self._qualifiers(properties, rest, head) for iri in self._vocabulary.implied(p)
        ]
        key = str(parsed.value) if is_named else key_of(parsed)
        part, path = self.of_class(prop.range, *facts), f"{slug(words_of(prop.range))}/{slug(key)}"
        occurs = {self._ontology.concepts[iri].occurs for iri in self._ontology.concepts[head].ancestors}
        is_shared = is_named and (Occurs.AS_RECORDS in occurs or not prop.grammars)
        return qualified(Part(part.classes, part.facts, path, "site" if is_shared else "owner"), qualifiers)

    def _qualifiers(
        self, properties: Sequence[Property], text: str, head: str
    ) -> Iterator[tuple[Property, Value | Part]]:
        pieces = [piece.strip() for piece in re.split("[,;()]", text) if plain(piece)]
        for prop in properties if pieces else ():
            values = (self._option_in(prop, piece, is_whole=False) for piece in pieces)
            if (value := next((one for one in values if one is not None), None)) is not None:
                yield prop, value
            if prop.qualifies and prop.range:
                among = [prop.range, *(concept.iri for concept in self._ontology.subclasses(prop.range))]
                if concept := self._concept_within(among, text):
                    yield prop, self.instance(prop.range, concept, head)

    def _option(self, prop: Property, text: str) -> Value:
        if (value := self._option_in(prop, text, is_whole=True)) is not None:
            return value
        if any(option.value is None for option in prop.options):
            return text
        if any(option.kind == "flag" for option in prop.options) and (
            flag := self.literals.parse(text, [self._grammars[PLAIN_GRAMMARS["boolean"]]])
        ):
            return flag[0].value
        choices = ", ".join(terms.local_name(option.value or "") for option in prop.options)
        raise GetessError(f'"{text}" is no {label_of(prop.iri)}. Choose from: {choices}.')

    def _option_in(self, prop: Property, text: str, *, is_whole: bool) -> Value | None:
        words = " ".join(plain_words(text))

        def says(word: str) -> bool:
            pattern = "*" * word.startswith("*") + " ".join(plain_words(word)) + "*" * word.endswith("*")
            return fnmatchcase(f" {words} ", f" {pattern} " if is_whole else f"* {pattern} *")

        for option in prop.options:
            if option.value and plain(terms.local_name(self._vocabulary.expanded(text))) == plain(_word(option.value)):
                return _value(option, text)
        found = (
            (len(w), n) for n, o in enumerate(prop.options) for w in self._vocabulary.words.get(o.id, ()) if says(w)
        )
        best = max(found, default=None)
        return _value(prop.options[best[1]], text) if best else None


def qualified(part: Part, qualifiers: Sequence[tuple[str, Value | Part]]) -> Part:
    steps = sorted({slug(_word(value)) for _, value in qualifiers})
    return replace(part, facts=(*part.facts, *qualifiers), path="-".join((part.path, *steps)))


def example_of(prop: Property, vocabulary: Vocabulary) -> str | None:
    """One of those that its grammar must match, if it can be typed as it stands, on a site of any country."""
    knowledge = vocabulary.knowledge
    literals = Literals(Site("", (), (), ()), knowledge)
    for grammar in grammars_of(prop, knowledge.grammars) if not prop.options else ():
        examples = grammar.matches.items() if grammar.type != "text" or _is_a_formula(grammar) else ()
        for text in (text for pair in examples for text in sorted(pair, key=len)):
            with suppress(GetessError):
                found = literals.parse(text, [grammar]) if text.isprintable() else None
                if found and not found[1] and prop.routes.get(found[0].variant or "") is None:
                    return text
    return None


def _is_a_formula(grammar: Grammar) -> bool:
    """Its values are no words of the page, and free text could not stand among them."""
    return bool(grammar.rules) and all(rule.constants.get("format", "{")[0] != "{" for rule in grammar.rules)


def _value(option: Option, text: str) -> Value:
    if option.kind == "flag":
        return option.value == "true"
    return Ref(option.value or "") if option.kind == "term" else option.value or text


def _word(value: Value | Part) -> str:
    return terms.local_name(value.classes[0] if isinstance(value, Part) else getattr(value, "iri", str(value)))
