"""The prefixes and views that domains bring along. A store remembers them, so that reading it needs no domain."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyoxigraph import NamedNode

from getess.knowledge.domains import ONTOLOGY_FOLDER, Domain, built_in_domains, ontology_files_in
from getess.store.errors import QueryError
from getess.store.vocabulary import PREFIXES

_PREFIX = re.compile(r"^[ \t]*@?prefix\s+([\w.-]*):\s*<([^<>\s]*)>", re.IGNORECASE | re.MULTILINE)
DEFAULT_FOR = "# The default view of "
"""Begins such a view, before its class. A plain comment leaves the store readable for every version."""


@dataclass(frozen=True, slots=True)
class DomainEntry:
    prefixes: Mapping[str, str]
    views: Mapping[str, str]
    """The text of each saved query, by name."""
    path: str | None = None
    """Where it lay; empty if another domain imports it, and None if the store does not know."""


def default_class(query: str) -> str | None:
    """The class whose default view this is; None for a written one."""
    return query.partition("\n")[0].removeprefix(DEFAULT_FOR) if query.startswith(DEFAULT_FOR) else None


def to_remember(domains: Sequence[Domain]) -> dict[str, DomainEntry]:
    """The users' own domains. Built-in ones are left out: they always come from the installed version."""
    return dict(_own_entries(domains)) if any(not domain.is_built_in for domain in domains) else {}


def domains_to_use(remembered: Mapping[str, DomainEntry], given: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """Those given, or else the built-in ones and the store's own, as for `--domain`; and a warning if one is lost."""
    if given:
        return tuple(given), []
    found, warnings = [], []
    for name, entry in remembered.items():
        if entry.path and (Path(entry.path).is_file() or ontology_files_in(Path(entry.path))):
            found.append(entry.path)
        elif entry.path != "":
            lost = f"is no longer at {entry.path}" if entry.path else "lies at a place that the store does not know"
            warnings.append(
                f'The domain "{name}" wrote to this store, and {lost}. Its words and labels are missing '
                "until you name it with --domain, beside the others that you want."
            )
    return (*built_in_domains(), *found) if found else (), warnings


def _own_entries(domains: Sequence[Domain]) -> Iterator[tuple[str, DomainEntry]]:
    # These import rdflib, which a query need not wait for.
    from getess.knowledge.load import knowledge_of
    from getess.knowledge.ontology_files import read_ontology_file
    from getess.store.default_views import default_views, preferred_labels
    from getess.store.query import named_terms

    knowledge, taken = knowledge_of(domains), set[str]()
    labels = preferred_labels(read_ontology_file(path) for domain in domains for path in domain.ontologies)
    # The users' views are left to `find_views`, which sees those that a store remembers too.
    shipped = read_views(path for domain in domains if domain.is_built_in for path in domain.views)
    taken |= {iri for query in shipped.values() for iri in named_terms(query, built_in().prefixes).values()}
    for domain in domains:
        files = [read_ontology_file(path) for path in domain.ontologies]
        # Each term is that of the first domain which speaks of it.
        said = {str(node) for file in files for triple in file.lines for node in (triple[0], triple[2])}
        if not domain.is_built_in:
            prefixes = usable_prefixes(domain)
            views, classes = read_views(domain.views), {iri for iri in said - taken if _is_absolute(iri)}
            views |= default_views(knowledge, classes, views, labels)
            yield domain.name, DomainEntry(prefixes, views, str(domain.named_as.resolve()) if domain.named_as else "")
        taken |= said


@cache
def built_in() -> DomainEntry:
    texts = map(_read, sorted(ONTOLOGY_FOLDER.glob("*/*.ttl")))
    prefixes = {name: iri for text in texts for name, iri in _PREFIX.findall(text)}
    return DomainEntry({**prefixes, **PREFIXES}, read_views(sorted(ONTOLOGY_FOLDER.glob("*/views/*.rq"))))


def all_prefixes(remembered: Mapping[str, DomainEntry]) -> dict[str, str]:
    """Where two domains give one prefix different meanings, the built-in one wins, then the later one."""
    entries = (*remembered.values(), built_in())
    return dict(sorted({name: iri for entry in entries for name, iri in entry.prefixes.items()}.items()))


def read_views(paths: Iterable[Path]) -> dict[str, str]:
    return {path.stem: _read(path) for path in paths}


def usable_prefixes(domain: Domain) -> dict[str, str]:
    """XML allows some that SPARQL and Turtle do not."""
    from getess.knowledge.ontology_files import read_ontology_file

    declared = (pair for path in domain.ontologies for pair in read_ontology_file(path).prefixes.items())
    return {name: iri for name, iri in declared if _is_absolute(iri) and name[:1] != "_" and name[-1:] != "."}


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise QueryError(f"{path} cannot be read as UTF-8 text: {error}") from None


def _is_absolute(iri: str) -> bool:
    try:
        NamedNode(iri)
    except ValueError:
        return False
    return True
