"""Which state of each site a snapshot holds, without reading the sites."""

from collections import defaultdict
from hashlib import blake2b

from pyoxigraph import DefaultGraph, Literal

from getess.store import vocabulary as v
from getess.store.from_rdf import read_pages
from getess.store.nodes import site_node
from getess.store.snapshot import Snapshot


def archives(snapshot: Snapshot) -> dict[str, str]:
    """By site. Each write of a site makes an archive of a new name, in every version of getess."""
    notes = snapshot.database.quads_for_pattern(None, v.ARCHIVE, None, v.ARCHIVES)
    by_node = {note.subject: note.object.value for note in notes if isinstance(note.object, Literal)}
    return {name: by_node.get(site_node(name), "") for name in snapshot.site_names()}


def editions(snapshot: Snapshot) -> dict[str, str]:
    """By site, a digest that changes with its pages and their topics."""
    filings = defaultdict(list)
    for quad in snapshot.database.quads_for_pattern(None, v.TOPIC_PATH, None, DefaultGraph()):
        node = str(quad.subject)
        filings[node[1:].partition("#")[0]].append(f"{node}{quad.object}")
    return {
        name: digest(name, archive or content(snapshot, name), *sorted(filings[site_node(name).value]))
        for name, archive in archives(snapshot).items()
    }


def content(snapshot: Snapshot, site: str) -> str:
    """For a site without an archive, which is in memory or has no texts."""
    pages = read_pages(snapshot.database, site)
    return digest(*(f"{p.url} {p.fetched_at} {p.modified_at} {p.language} {p.title} {p.text}" for p in pages))


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(), digest_size=12).hexdigest()
