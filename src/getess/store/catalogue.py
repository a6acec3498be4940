"""The prefixes and views that domains bring along. A store remembers them, so that reading it needs no domain."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyoxigraph import NamedNode

from getess.knowledge.domains import ONTOLOGY_FOLDER, Domain
from getess.store.errors import QueryError
from getess.store.vocabulary import PREFIXES

_PREFIX = re.compile(r"^[ \t]*@?prefix\s+([\w.-]*):\s*<([^<>\s]*)>", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class DomainEntry:
    prefixes: Mapping[str, str]
    views: Mapping[str, str]
    """The text of each saved query, by name."""


def to_remember(domains: Iterable[Domain]) -> dict[str, DomainEntry]:
    """The users' own domains. Built-in ones are left out: they always come from the installed version."""
    return {
        domain.name: _entry(domain.ontologies, domain.views)
        for domain in domains
        if not any(path.resolve().parent.parent == ONTOLOGY_FOLDER for path in domain.ontologies)
    }


@cache
def built_in() -> DomainEntry:
    entry = _entry(sorted(ONTOLOGY_FOLDER.glob("*/*.ttl")), sorted(ONTOLOGY_FOLDER.glob("*/views/*.rq")))
    return DomainEntry({**entry.prefixes, **PREFIXES}, entry.views)


def all_prefixes(remembered: Mapping[str, DomainEntry]) -> dict[str, str]:
    """Where two domains give one prefix different meanings, the built-in one wins, then the later one."""
    entries = (*remembered.values(), built_in())
    return dict(sorted({name: iri for entry in entries for name, iri in entry.prefixes.items()}.items()))


def _entry(ontologies: Iterable[Path], views: Iterable[Path]) -> DomainEntry:
    prefixes = {name: iri for path in ontologies for name, iri in _PREFIX.findall(_read(path)) if _is_absolute(iri)}
    return DomainEntry(prefixes, {path.stem: _read(path) for path in views})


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
