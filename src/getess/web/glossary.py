"""What people call the ontology's terms."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel
from rdflib import RDFS, SKOS, URIRef
from rdflib import Literal as Text

from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology_files import read_ontology_file

Language = Literal["de", "en"]

_INDICATOR = URIRef(terms.GX + "indicator")
_WORD_START = re.compile(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|(?<=[A-Z]{2})(?=[A-Z][a-z])|_")


class Term(BaseModel):
    iri: str
    name: str
    """With a prefix, as a query can write it."""
    label: str


@dataclass(frozen=True, slots=True)
class Entries:
    """By term, and then by language; "" stands for a text without one."""

    labels: Mapping[str, Mapping[str, str]]
    indicators: Mapping[str, Mapping[str, str]]
    """The first word by which pages label a property."""
    comments: Mapping[str, Mapping[str, str]]


@dataclass(frozen=True, slots=True)
class Glossary:
    entries: Entries
    prefixes: Mapping[str, str]
    language: Language = "en"

    def term(self, iri: str) -> Term:
        return Term(iri=iri, name=self._short(iri), label=self.label(iri))

    def label(self, iri: str) -> str:
        labels = self.entries.labels.get(iri, {})
        # Most properties have no label. Their names are English, and so better than the first word for them.
        indicator = self.language != "en" and self.entries.indicators.get(iri, {}).get(self.language)
        return labels.get(self.language) or labels.get("") or indicator or _any(labels) or _in_words(iri)

    def comment(self, iri: str) -> str | None:
        comments = self.entries.comments.get(iri, {})
        return comments.get(self.language) or _any(comments)

    def expanded(self, name: str) -> str:
        prefix, _, rest = name.partition(":")
        return self.prefixes[prefix] + rest if prefix in self.prefixes else name

    def _short(self, iri: str) -> str:
        name = terms.local_name(iri)
        prefixes = [prefix for prefix, namespace in self.prefixes.items() if namespace + name == iri]
        return f"{max(prefixes, key=bool)}:{name}" if prefixes and re.fullmatch(r"\w[\w-]*", name) else f"<{iri}>"


@lru_cache(maxsize=1)
def entries_of(knowledge: Knowledge) -> Entries:
    said: defaultdict[object, defaultdict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for path in (path for domain in knowledge.domains for path in domain.ontologies):
        for term, kind, text in read_ontology_file(path).lines:
            if isinstance(text, Text) and kind in (SKOS.prefLabel, RDFS.label, RDFS.comment, _INDICATOR):
                words = " ".join((text.partition(",")[0] if kind == _INDICATOR else text).split())
                said[kind][str(term)].setdefault((text.language or "").partition("-")[0].lower(), words.strip("*"))
    plain, preferred = said[RDFS.label], said[SKOS.prefLabel]
    labels = {term: plain[term] | preferred[term] for term in [*plain, *preferred]}
    return Entries(labels, dict(said[_INDICATOR]), dict(said[RDFS.comment]))


def _any(texts: Mapping[str, str]) -> str | None:
    return texts.get("en") or next(iter(texts.values()), None)


def _in_words(iri: str) -> str:
    """'fax number' for faxNumber, 'vat ID' for vatID."""
    words = _WORD_START.sub(" ", terms.local_name(iri)).split()
    return " ".join(word if word.isupper() else word.lower() for word in words) or iri
