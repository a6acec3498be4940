"""What writing to a store costs as it grows, without extraction, and how fast it answers afterwards. For Linux.

python benchmarks/store.py SOURCE... [--pages 100000]     the sources' sites again and again, under other names
python benchmarks/store.py SOURCE... --one-site           as one site, and as one of a tenth; each is then replaced
"""

import argparse
import os
import pickle
import platform
import resource
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from zlib import crc32

from getess.abstracts.model import Site
from getess.gather.sources import index_sources
from getess.run.crew import Crew
from getess.run.job import Job
from getess.run.settings import make_settings
from getess.run.sinks import BATCH_SITES
from getess.run.workers.pool import Pool
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.to_rdf import evidence_quads, fact_quads
from getess.store.views import view_rows

ROWS = 10
_RENAMED = 6


def extracted(sources: Sequence[str], scratch: Path) -> list[SiteUpdate]:
    """In a worker, so that the language libraries do not count in this process's memory."""
    settings, pool = make_settings(), Pool(Crew(workers=1, apart=True))
    jobs = (Job(name, captures, (), settings) for name, captures in index_sources(sources, scratch).sites.items())
    found = [SiteUpdate(outcome.site, tuple(outcome.pages)) for _, outcome in pool.run(jobs) if outcome.site]
    pool.close()
    return [update for update in found if update.site.name.isascii() and len(update.site.name) > _RENAMED]


def copies(originals: Sequence[SiteUpdate], pages: int) -> Iterator[SiteUpdate]:
    """A name keeps its length, so that it can be replaced in a pickle."""
    pickled = [pickle.dumps(update.site) for update in originals]
    for number in count():
        update, data = originals[number % len(originals)], pickled[number % len(originals)]
        old = update.site.name.encode()
        new = b"%06x%s" % ((number + crc32(old)) % 16**_RENAMED, old[_RENAMED:])
        yield replace(update, site=pickle.loads(data.replace(old, new)))
        if (pages := pages - len(update.pages)) <= 0:
            return


def spent(work: Callable[[], object]) -> tuple[float, float]:
    """CPU and wall seconds."""
    cpu, wall = time.process_time(), time.monotonic()
    work()
    return time.process_time() - cpu, time.monotonic() - wall


def size(folder: Path) -> int:
    return sum({file.stat().st_ino: file.stat().st_size for file in folder.rglob("*") if file.is_file()}.values())


def row(title: str, pages: int, cpu: float, wall: float, folder: Path) -> None:
    peak, files = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10, len(list(folder.glob("snapshots/*/*.sst")))
    each = f"{cpu / pages * 1000:>15.1f}{wall / pages * 1000:>16.1f}"
    print(f"{title:<24}{each}{peak:>9}{size(folder) >> 20:>10}{files:>7}", flush=True)


def many_sites(originals: Sequence[SiteUpdate], pages: int, folder: Path) -> None:
    store, updates = EmbeddedStore(folder, create=True), copies(originals, pages)
    done = shown = 0
    cpu = wall = 0.0

    def write(batch: Sequence[SiteUpdate]) -> None:
        for update in batch:  # As a run does.
            store.pages(update.site.name)
            store.page_urls(update.site.name)
        store.write(batch, (), part="early")

    while batch := list(islice(updates, BATCH_SITES)):
        more = spent(lambda: write(batch))
        cpu, wall, done = cpu + more[0], wall + more[1], done + sum(len(update.pages) for update in batch)
        if done * ROWS // pages > shown:
            shown = done * ROWS // pages
            row(f"{done:,} pages", done, cpu, wall, folder)
    more = spent(lambda: store.write((), (), part="last"))
    row("with the last write", done, cpu + more[0], wall + more[1], folder)

    names, kb = store.site_names(), [size(folder / kind) / done / 1000 for kind in ("snapshots", "pages")]
    print(f"\n{len(names):,} sites. On disk for each page: {kb[0]:.0f} KB of database, {kb[1]:.1f} KB of archive.")
    sample = names[:: len(names) // 20 + 1]
    print(f"Reading one site: {spent(lambda: list(map(store.site, sample)))[1] / len(sample):.3f} s")
    for query in (
        "ASK {}",
        f'SELECT ?name {{ ?x gx:site "{sample[0]}" ; schema:name ?name }}',
        "SELECT (COUNT(*) AS ?n) { ?x a schema:Hotel ; schema:address/schema:addressLocality ?city }",
    ):
        print(f"{query}: {spent(lambda: store.query(query))[1]:.2f} s")  # noqa: B023
    print(f"The view companies: {spent(lambda: list(view_rows(store.snapshot(), 'companies').rows))[1]:.1f} s")


def one_site(originals: Sequence[SiteUpdate], pages: int, folder: Path) -> None:
    parts = list(copies(originals, pages))
    summaries = tuple(page for part in parts for page in part.site.pages)
    site = Site("large.example", summaries, tuple(thing for part in parts for thing in part.site.things), ())
    update = SiteUpdate(site, [page for part in parts for page in part.pages])
    store = EmbeddedStore(folder, create=True)
    for title in ("written", "replaced"):
        row(f"{len(summaries):,} pages {title}", len(summaries), *spent(lambda: store.write([update], ())), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", metavar="SOURCE", nargs="+")
    parser.add_argument("--pages", type=int, help="Default: 100,000, and 10,000 for one site.")
    parser.add_argument("--one-site", action="store_true")
    parser.add_argument("--folder", help="For the store, which is removed at the end.")
    options = parser.parse_args()
    print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        originals = extracted(options.sources, Path(scratch))
        pages = sum(len(update.pages) for update in originals)
        facts, evidence = (sum(len(quads(one.site)) for one in originals) for quads in (fact_quads, evidence_quads))
        print(f"A site has {pages / len(originals):.1f} pages, and a page ", end="")
        print(f"{facts / pages:.0f} triples of facts and {evidence / pages:.0f} of evidence.\n")
        print(f"{'':<24}{'CPU ms a page':>15}{'wall ms a page':>16}{'peak MB':>9}{'store MB':>10}{'files':>7}")
        if options.one_site:
            for share in (10, 1):
                one_site(originals, (options.pages or 10_000) // share, Path(scratch, f"store-{share}"))
        else:
            many_sites(originals, options.pages or 100_000, Path(scratch, "store"))


if __name__ == "__main__":
    main()
