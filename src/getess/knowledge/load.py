"""Load and compile the knowledge of some domains, once a process."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from getess.knowledge.compile import compile_domains
from getess.knowledge.domains import Domain, find_domains
from getess.knowledge.findings import Mistakes
from getess.knowledge.grammar import Grammars
from getess.knowledge.lexicon import Lexicon
from getess.knowledge.ontology import Ontology
from getess.knowledge.record_words import split_words


@dataclass(frozen=True, eq=False)
class Knowledge:
    domains: tuple[Domain, ...]
    ontology: Ontology
    grammars: Grammars
    lexicon: Lexicon
    record_lexicon: Lexicon
    """The words that are searched only in records."""
    prefixes: Mapping[str, str]


def load_knowledge(domains: Sequence[str] = ()) -> Knowledge:
    """The core and the domains given by name or path; all built-in ones when none is given."""
    return knowledge_of(find_domains(domains))


def knowledge_of(domains: Sequence[Domain]) -> Knowledge:
    """Raises Mistakes."""
    editions = tuple(
        _edition(path, is_built_in=is_built_in)
        for domain in domains
        for is_built_in in [domain.is_built_in]
        for path in (*domain.ontologies, *domain.grammars)
    )
    return _load(tuple(domains), editions)


def _edition(path: Path, *, is_built_in: bool) -> Hashable:
    """A user's file may change twice within one tick of its clock."""
    with suppress(OSError):
        return path.stat().st_mtime_ns if is_built_in else path.read_bytes()
    return None


@lru_cache(maxsize=4)
def _load(domains: tuple[Domain, ...], editions: tuple[Hashable, ...]) -> Knowledge:
    """`editions` only keys the cache, so that a changed file is read again."""
    compiled = compile_domains(domains)
    if compiled.mistakes:
        raise Mistakes(*compiled.mistakes)
    lexicon, record_lexicon = map(Lexicon, split_words(compiled.ontology))
    return Knowledge(domains, compiled.ontology, compiled.grammars, lexicon, record_lexicon, compiled.axioms.prefixes)
