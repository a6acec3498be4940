"""Read one site's stored pages anew, to see what a new label does."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from getess.errors import GetessError
from getess.knowledge.domains import built_in_domains, find_domains
from getess.knowledge.load import load_knowledge
from getess.review.vocabulary import Vocabulary
from getess.run.crawling.changes import Change, changes_between
from getess.run.crawling.refresh import refresh
from getess.run.crawling.visits import read_visits
from getess.run.report import Listener
from getess.store.corrections.as_read import base_iri_of
from getess.store.embedded import EmbeddedStore


@dataclass(frozen=True, slots=True)
class Reread:
    site: str
    pages: int
    changes: tuple[Change, ...]


def reread(store: EmbeddedStore, name: str, domains: Sequence[str], files: Sequence[Path]) -> Reread:
    """A crawled site keeps its options, and gains the files with the labels. Any other is read with `domains`."""
    snapshot = store.snapshot()
    before = snapshot.site(name)
    if not store.pages(before.name):
        raise GetessError(f"The store does not keep the pages of {before.name}. Extract or refresh it with --domain.")
    recipes = [visit.recipe for visit in read_visits(snapshot.database).values() if visit.site == before.name]
    base_iri = base_iri_of(snapshot, before.name)
    del snapshot
    if recipes:
        names = list(recipes[-1].domains or built_in_domains())
        loaded = {path.resolve() for domain in find_domains(names) for path in domain.ontologies}
        names += [one for one in domains if _gives(one, set(files) - loaded)]
        options: dict[str, object] = {"domains": names}
    else:
        names = list(domains)
        options = {"domains": names, "base_iri": base_iri}
    vocabulary = Vocabulary(load_knowledge(names))
    for thing in before.things:  # Without its domain, it would be lost.
        vocabulary.concept(thing.classes[0])
    report = refresh(store, options, Listener(), sites=[before.name], offline=True)
    if before.name not in report.sites_rebuilt:
        raise GetessError("\n".join([f"{before.name} could not be read anew.", *map(str, report.problems)]))
    after = store.site(before.name)
    return Reread(before.name, len(after.pages), tuple(changes_between(before, after, vocabulary.ontology)))


def reread_at(path: Path, name: str, domains: Sequence[str], files: Sequence[Path]) -> Reread:
    """For another process."""
    return reread(EmbeddedStore(path), name, domains, files)


def _gives(domain: str, files: set[Path]) -> bool:
    return any(path.resolve() in files for one in find_domains([domain]) for path in one.ontologies)
