"""Suggestions as a Turtle file that loads as a domain. Each is one statement, so that any can be deleted."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count

from rdflib import Literal

from getess.gather.capture import printable
from getess.knowledge import terms
from getess.knowledge.domains import CORE
from getess.knowledge.load import Knowledge
from getess.knowledge.plural import counted
from getess.knowledge.spelling import plain_words
from getess.workbench.suggest.collect import Suggestion

NEW = "https://example.org/new#"
MAX_URL_LENGTH = 200

_LOCAL_NAME = re.compile(r"[^\W\d_][\w-]*")
_LANGUAGE = re.compile(r"[a-z]{2}")
_SHARED = (terms.PROJECT, terms.SCHEMA)
"""Namespaces in which a user makes no terms."""


def as_turtle(labels: Sequence[Suggestion], words: Sequence[Suggestion], knowledge: Knowledge) -> str:
    names = _Names(knowledge)
    built_in = [domain.name for domain in knowledge.domains if domain.is_built_in and domain.name != CORE]
    body = []
    if built_in:
        imports = ", ".join(f"<{terms.PROJECT}{name}>" for name in built_in)
        body.append(f"<> a {names[terms.OWL + 'Ontology']} ; {names[terms.OWL + 'imports']} {imports} .")
    if labels:
        body += ["# Labels in front of values", *(_entry(one, _indicator(one, names), names) for one in labels)]
    if words:
        body += ["# Words beside known concepts", *(_entry(one, _class(one, names, knowledge), names) for one in words)]
    prefixes = "\n".join(f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in sorted(names.used.items()))
    return "\n\n".join(filter(None, ("\n".join(_advice(knowledge)), prefixes, *body))) + "\n"


def _advice(knowledge: Knowledge) -> Iterator[str]:
    yield "# Delete what is wrong. Paste the rest into your ontology, or name this file with --domain."
    if own := [domain.name for domain in knowledge.domains if not domain.is_built_in]:
        yield _comment(f"It adds to {', '.join(own)}, which needs its own --domain too.")


def _entry(suggestion: Suggestion, statement: str, names: "_Names") -> str:
    counts = f"{counted(suggestion.sites, 'site')}, {counted(suggestion.places, 'place')}"
    rivals = "".join(f"; or {names[rival]}" for rival in suggestion.rivals)
    quotes = (f'  "{quote.text}"  {quote.url[:MAX_URL_LENGTH]}' for quote in suggestion.quotes)
    return "\n".join((*map(_comment, (counts + rivals, *quotes)), statement))


def _comment(text: str) -> str:
    return f"# {printable(text)}"


def _indicator(label: Suggestion, names: "_Names") -> str:
    return f"{names[label.term]} {names[terms.GX + 'indicator']} {_literal(label)} ."


def _class(word: Suggestion, names: "_Names", knowledge: Knowledge) -> str:
    parts = plain_words(word.text)
    said = [(terms.RDFS + "subClassOf", names[word.term]), (terms.SKOS + "prefLabel", _literal(word))]
    # Views show such things by their codes.
    if any(sibling.codes for sibling in knowledge.ontology.subclasses(word.term)):
        said.append((terms.SKOS + "notation", Literal("_".join(parts)).n3()))
    iri = names.mint("".join(map(str.capitalize, parts)), beside=word.term)
    return f"{names[iri]} {' ; '.join(f'{names[predicate]} {value}' for predicate, value in said)} ."


def _literal(suggestion: Suggestion) -> str:
    language = suggestion.language if _LANGUAGE.fullmatch(suggestion.language or "") else None
    return Literal(suggestion.text, lang=language).n3()


class _Names:
    """IRIs under the prefixes of the ontology's own files."""

    def __init__(self, knowledge: Knowledge) -> None:
        usual = {"new": NEW, "gx": terms.GX, "owl": terms.OWL, "rdfs": terms.RDFS, "skos": terms.SKOS}
        self._prefixes = {namespace: prefix for prefix, namespace in {**usual, **knowledge.prefixes}.items()}
        ontology = knowledge.ontology
        self._taken = {*ontology.concepts, *ontology.properties, *ontology.contexts, *chain(*ontology.aliases.values())}
        self.used: dict[str, str] = {}

    def __getitem__(self, iri: str) -> str:
        name = terms.local_name(iri)
        namespace = iri.removesuffix(name)
        if namespace not in self._prefixes or not (name.isascii() and _LOCAL_NAME.fullmatch(name)):
            return f"<{iri}>"
        self.used[self._prefixes[namespace]] = namespace
        return f"{self._prefixes[namespace]}:{name}"

    def mint(self, name: str, *, beside: str) -> str:
        namespace = beside.removesuffix(terms.local_name(beside))
        base = (NEW if not namespace or namespace.startswith(_SHARED) else namespace) + name
        iri = next(iri for iri in chain([base], (f"{base}{n}" for n in count(2))) if iri not in self._taken)
        self._taken.add(iri)
        return iri
