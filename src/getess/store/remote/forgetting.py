"""Forgetting in a service, which may hold sites that the local folder has never seen."""

from collections.abc import Callable, Sequence

from pyoxigraph import Literal, Quad, Store

from getess.gather.page import Page
from getess.store import vocabulary as v
from getess.store.batch import Batch
from getess.store.blocklist import Blocklist
from getess.store.forgetting import Forgetting, Request, forget
from getess.store.from_rdf import read_site, stored_facts
from getess.store.nodes import site_node
from getess.store.remote.service import Service
from getess.store.search import search, site_passages
from getess.store.snapshot import Snapshot


def forget_everywhere(
    request: Request, batch: Batch, here: Snapshot, service: Service, pages: Callable[[str], Sequence[Page]]
) -> tuple[Batch, Forgetting]:
    """It works on a copy with both ledgers and the sites in question. Of all others it has only the names."""
    there, copy = set(service.site_names()), Snapshot(Store(), None, {})
    names, database = sorted(there.union(here.site_names())), copy.database
    database.extend(here.ledger_quads())
    own = {quad.subject for quad in copy.ledger_quads()}
    database.extend([quad for quad in service.ledger_quads() if quad.subject not in own])
    for name in names:
        database.extend([Quad(site_node(name), v.TYPE, v.WEB_SITE), Quad(site_node(name), v.SITE, Literal(name))])

    def local_quads(name: str) -> list[Quad]:
        return [*stored_facts(here.database, name), *here.database.quads_for_pattern(None, None, None, site_node(name))]

    sought, copied = Blocklist(batch.blocklist.salt).with_phrases(request.phrases.values()), set[str]()

    def names_someone(name: str, quads: list[Quad]) -> bool:
        (one := Store()).extend(quads)
        return any(search(site_passages(read_site(one, name)), sought))

    for name in names if request.phrases else ():
        # The two differ where another machine has replaced the site.
        for read in [service.site_quads] * (name in there) + [local_quads] * here.has(name):
            if name not in copied and names_someone(name, quads := read(name)):
                database.extend(quads)
                copied.add(name)
    # Aliases, the ledger and archived pages lead to more sites, whose facts the report must count.
    for name in set(forget(request, batch, copy, pages)[0].removed) - copied:
        database.extend(service.site_quads(name) if name in there else local_quads(name))
    return forget(request, batch, copy, pages)
