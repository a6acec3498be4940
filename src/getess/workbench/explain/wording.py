"""Terms as a knowledge engineer writes them, where they are defined, and small parts of sentences."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from rdflib import URIRef

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.domains import ONTOLOGY_FOLDER
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Use
from getess.knowledge.ontology_files import read_ontology_file

MAX_LISTED = 4
MAX_QUOTED = 60


class Vocabulary:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        paths = {path.resolve(): path for domain in knowledge.domains for path in domain.ontologies}
        self.axioms = Axioms.of(map(read_ontology_file, paths.values()))  # Parsed already, and remembered.
        self.name = cache(self._name)
        self.position = cache(self._position)

    def names(self, iris: Iterable[str], most: int = MAX_LISTED) -> str:
        return listed(map(self.name, iris), most)

    def located(self, iri: str, annotation: str | None = None) -> str:
        """'schema:faxNumber (ontology/core/core.ttl:93)', at the `gx:` annotation if the term has it."""
        position = (annotation and self.position(iri, annotation)) or self.position(iri)
        return f"{self.name(iri)} ({position})" if position else self.name(iri)

    def words(self, term: str, *uses: Use) -> list[str]:
        return list(dict.fromkeys(text for use in uses for text in self._words[term, use]))

    def _name(self, iri: str) -> str:
        return "rdf:type" if iri == terms.TYPE else self.axioms.short(iri)

    def _position(self, term: str, annotation: str | None = None) -> str:
        """`term` may be the id of a cue."""
        at = self.axioms.where(term, URIRef(terms.GX + annotation) if annotation else None)
        if at is None:
            return ""
        roots = (root for root in (Path.cwd(), ONTOLOGY_FOLDER.parent) if at.path.is_relative_to(root))
        path = next((at.path.relative_to(root) for root in roots), at.path)
        return f"{path}:{at.line}" if at.line else str(path)

    @cached_property
    def _words(self) -> dict[tuple[str, Use], list[str]]:
        found = defaultdict(list)
        for word in self._knowledge.ontology.words:
            found[word.term, word.use].append(word.text)
        return found


def listed(items: Iterable[str], most: int = MAX_LISTED) -> str:
    names = list(dict.fromkeys(items))
    if len(names) > most + 1:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return ", ".join(names)


def shortened(text: str, most: int = MAX_QUOTED) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str, most: int = MAX_QUOTED) -> str:
    return f'"{shortened(text, most)}"'


def figure(number: float, sign: str = "") -> str:
    return f"{round(number, 2) + 0:{sign}g}"
