"""Crawl sites that are served on loopback: its cost beside extracting them, and what its first requests find.

Usage: crawl.py cost|focus SOURCE...
A SOURCE is a folder of saved sites or a WARC archive. Only the copies are contacted.
"""

import argparse
import asyncio
import json
import multiprocessing
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import unquote, urlsplit

from aiohttp import web

import getess
from getess.gather.sources import index_sources
from getess.structure.links import bare_path

BOOKKEEPING = ("site", "id", "source_url", "fetched_at")


def read_sites(sources):
    with tempfile.TemporaryDirectory() as scratch:
        sites = index_sources(sources, Path(scratch)).sites
        pages = {site: {capture.url: capture.load().body for capture in captures} for site, captures in sites.items()}
    return [(site, some) for site, some in pages.items() if "" in map(bare_path, some)]


async def start_site(site, pages, mark):
    """Absolute links lead to the copy. A mark keeps two copies of one site from being taken for aliases."""
    by_path = {}

    async def answer(request):
        body = by_path.get((bare_path(f"http://x{request.raw_path}"), unquote(urlsplit(request.raw_path).query)))
        return web.Response(body=body, content_type="text/html") if body else web.Response(status=404)

    runner = web.ServerRunner(web.Server(answer, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    root = f"http://127.0.0.1:{runner.addresses[0][1]}"
    own = re.compile(rb"(?:https?:)?//(?:www\.)?" + re.escape(site.encode()) + rb"(?![\w.-])", re.IGNORECASE)
    for url, body in pages.items():
        by_path[bare_path(url), unquote(urlsplit(url).query)] = own.sub(root.encode(), body) + mark
    return root + "/"


def serve(sites, pipe):
    async def run():
        marks = (f'<a href="/{number}.png"></a>'.encode() for number in range(len(sites)))
        pipe.send([await start_site(*site, mark) for site, mark in zip(sites, marks, strict=True)])
        await asyncio.Event().wait()

    asyncio.run(run())


@contextmanager
def served(sites):
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(sites, theirs), daemon=True)
    server.start()
    try:
        yield ours.recv()
    finally:
        server.kill()


def timed(*arguments):
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, "-m", "getess", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode in (0, 3), done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2]), done.stdout


def cost(sites, count, rounds):
    times = {"crawl": [], "extract": [], "refresh": []}
    with served(list(islice(cycle(sites), count))) as urls:
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as scratch:
                store, archive = Path(scratch, "crawled"), Path(scratch, "all.warc.gz")
                times["crawl"].append(
                    timed("crawl", *urls, "--store", store, "--same-host", "--delay", 0, "--report", "-")
                )
                archive.write_bytes(b"".join(path.read_bytes() for path in store.glob("pages/*/*.warc.gz")))
                times["extract"].append(timed("extract", archive, "--store", Path(scratch, "extracted")))
                times["refresh"].append(timed("refresh", "--store", store, "--report", "-"))
    for name, runs in times.items():
        wall, cpu = (
            statistics.median(a[n] / b[n] for a, b in zip(runs, times["extract"], strict=True)) for n in (0, 1)
        )
        report = json.loads(runs[-1][2] or "{}")
        work = f", {report['requests']} requests, {report['pages_read']} pages read" if report else ""
        print(f"{name}: {runs[-1][0]:.1f} s; against extract {wall:.2f} in wall time, {cpu:.2f} in CPU time{work}")


def facts(urls, **options):
    store = getess.Store()
    report = store.crawl(*urls, same_host=True, delay=0, **options)
    cells = (
        (row["site"], *cell) for row in store.view("companies") for cell in row.items() if cell[0] not in BOOKKEEPING
    )
    listed = ((site, column, cell if isinstance(cell, list) else [cell]) for site, column, cell in cells if cell)
    return {(site, column, value) for site, column, values in listed for value in values}, report.requests / len(urls)


def focus(sites):
    with served(sites) as urls:
        for read_noindex in (False, True):
            everything, _ = facts(urls, all_links=True, max_requests=10_000, read_noindex=read_noindex)
            print(
                f"{len(urls)} sites, {len(everything)} company facts on all linked pages"
                + ", noindex too" * read_noindex
            )
            for budget in (4, 6, 30):
                found, requests = facts(urls, max_requests=budget, read_noindex=read_noindex)
                share = len(found & everything) / len(everything)
                print(f"  at most {budget} requests, {requests:.1f} on average: {share:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["cost", "focus"])
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--sites", type=int, default=200, help="for cost; the given ones are repeated")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    if given.measure == "cost":
        cost(read_sites(given.sources), given.sites, given.rounds)
    else:
        focus(read_sites(given.sources))
