"""How long a search takes with several clients, beside the same search in a bare tantivy index.

python benchmarks/search.py [--folder DIR] [--pages N] [--clients N] [--queries N]

The pages are invented, and written to the store without being read as HTML. A folder is filled once and then reused.
The bare index is a plain one of tantivy: title and text, stemmed and stored, and a column for each order.
It gets the same queries, and gives the number of hits and the first ten with their snippets.
"""

import argparse
import http.client
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import accumulate, product
from pathlib import Path
from statistics import fmean
from urllib.parse import urlencode, urlsplit

import tantivy

import getess
from getess.abstracts.model import Filing, PageSummary, Site
from getess.gather.page import Page
from getess.search.model import ORDERS
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.topics.rdf import tree_quads
from getess.topics.tree import Topic, Tree

PAGES_OF_A_SITE = 50
SITES_PER_WRITE = 200
ROUNDS = 4
TOPICS = [f"{upper}/{lower}" for upper in "abcd" for lower in "xyz"]
SYLLABLES = [first + vowel for first in "bdfgklmnprtw" for vowel in "aiouä"]
ENDINGS = ("", "", "", "e", "en", "es")


class Corpus:
    """Words by Zipf's law, a fifth of them from the page's topic. Each page follows from its number."""

    def __init__(self) -> None:
        self.stems = ["".join(parts) + "k" for parts in product(SYLLABLES, repeat=3)]
        random.Random(0).shuffle(self.stems)
        del self.stems[50_000:]
        self._weights = list(accumulate(1 / rank for rank in range(5, len(self.stems) + 5)))
        self._rotated = [self.stems[3000 * at :] + self.stems[: 3000 * at] for at in range(1, len(TOPICS) + 1)]

    def page(self, number: int) -> tuple[PageSummary, int, int]:
        """With its stars and visits."""
        chance = random.Random(number)
        topic, length = chance.randrange(len(TOPICS)), 40 + min(3000, int(chance.lognormvariate(5.4, 0.7)))
        stems = chance.choices(self.stems, cum_weights=self._weights, k=length * 4 // 5)
        stems += chance.choices(self._rotated[topic], cum_weights=self._weights, k=length // 5)
        chance.shuffle(stems)
        words = [stem + ending for stem, ending in zip(stems, chance.choices(ENDINGS, k=len(stems)), strict=True)]
        lines = [" ".join(words[:5]), *(" ".join(words[at : at + 30]) + "." for at in range(5, len(words), 30))]
        site = f"https://site-{number // PAGES_OF_A_SITE}.example/"
        page = PageSummary(
            url=f"{site}{number % PAGES_OF_A_SITE}",
            fetched_at=datetime(2024, 1, 1, tzinfo=UTC) + timedelta(seconds=chance.randrange(30_000_000)),
            title=lines[0],
            language="de",
            text="\n".join(lines),
            classes=(),
            keywords=(),
            role="sub",
            links=(f"{site}{chance.randrange(PAGES_OF_A_SITE)}",),
            topics=(Filing("tree", TOPICS[topic], round(chance.uniform(0.3, 1), 4)),),
            authority=round(chance.random() ** 4, 4),
        )
        return page, chance.randint(1, 5) * (chance.random() < 0.01), chance.randint(1, 3) * (chance.random() < 0.02)

    def queries(self, pages: int, count: int, seed: str) -> Iterator[tuple[str, str | None]]:
        """One to three words of some page, or a phrase; a quarter within its topic. No two runs share them."""
        chance = random.Random(seed)
        for _ in range(count):
            page = self.page(chance.randrange(pages))[0]
            words, size = chance.choice(page.text.split("\n")[:2]).strip(".").split(), chance.choice((0, 1, 1, 2, 2, 3))
            text = " ".join(chance.sample(words, size)) if size else f'"{words[1]} {words[2]}"'
            yield text, page.topics[0].topic if chance.random() < 0.25 else None


class Bare:
    def __init__(self, folder: Path) -> None:
        schema = tantivy.SchemaBuilder()
        for name in ("title", "text"):
            schema.add_text_field(name, stored=True, tokenizer_name="de_stem")
        for name in ("url", "topic"):
            schema.add_text_field(name, stored=True, tokenizer_name="raw")
        for name in ORDERS[1:]:
            schema.add_float_field(name, stored=True, fast=True)
        folder.mkdir(parents=True, exist_ok=True)
        self.schema = schema.build()
        self.index = tantivy.Index(self.schema, str(folder))
        self.searcher = self.index.searcher()

    def search(self, words: str, topic: str | None, order: str, *, snippets: bool = True) -> int:
        query = self.index.parse_query(words, ["title", "text"], {"title": 2.0}, conjunction_by_default=True)
        if topic:
            query = query.and_must_match(tantivy.Query.term_query(self.schema, "topic", topic))
        found = self.searcher.search(query, 10, True, None if order == "relevance" else order)
        documents = [self.searcher.doc(address) for _, address in found.hits]
        if snippets:
            generator = tantivy.SnippetGenerator.create(self.searcher, query, self.schema, "text")
            for snippet in map(generator.snippet_from_doc, documents):
                snippet.fragment(), snippet.highlighted()
        return found.count


def build(folder: Path, corpus: Corpus, pages: int) -> None:
    store, bare = EmbeddedStore(folder / "store", create=True), Bare(folder / "bare").index.writer(num_threads=1)
    bare.delete_all_documents()
    opinions, step = [], PAGES_OF_A_SITE * SITES_PER_WRITE
    for start in range(0, pages, step):
        updates = []
        for first in range(start, min(start + step, pages), PAGES_OF_A_SITE):
            made = [corpus.page(number) for number in range(first, min(first + PAGES_OF_A_SITE, pages))]
            name = urlsplit(made[0][0].url).netloc
            raw = [Page(name, page.url, page.text.encode(), page.fetched_at) for page, _, _ in made]
            updates.append(SiteUpdate(Site(name, tuple(page for page, _, _ in made), (), ()), raw))
            for page, stars, visits in made:
                opinions.append((page.url, stars, visits))
                numbers = (page.topics[0].confidence, page.authority, stars, visits, page.fetched_at.timestamp())
                columns = dict(zip(ORDERS[1:], map(float, numbers), strict=True))
                text = page.text.partition("\n")[2]
                fields = {"title": page.title, "text": text, "url": page.url, "topic": page.topics[0].topic}
                bare.add_document(tantivy.Document(**fields, **columns))
        store.write(updates, [])
        print(f"Wrote {min(start + step, pages):,} pages", file=sys.stderr)
    bare.commit()
    bare.wait_merging_threads()
    tree = Tree("tree", tuple(Topic(path, path) for path in sorted({*TOPICS, *(path[0] for path in TOPICS)})))
    store.amend(lambda database: database.extend(tree_quads(tree)) or {})
    for url, stars, visits in opinions:
        if stars:
            store.feedback.rate(url, stars)
        for _ in range(visits):
            store.feedback.visit(url)
    (folder / "pages").write_text(str(pages))


def timed(ask: Callable[[str, str | None], int], queries: list, pool: ThreadPoolExecutor) -> list[tuple[float, int]]:
    """How long a client waits for each answer, and its number of hits."""

    def one(query: tuple[str, str | None]) -> tuple[float, int]:
        start = time.perf_counter()
        total = ask(*query)
        return time.perf_counter() - start, total

    return list(pool.map(one, queries))


def measure(folder: Path, corpus: Corpus, url: str, options: argparse.Namespace) -> None:
    store, bare, own = getess.Store(folder / "store"), Bare(folder / "bare"), threading.local()

    def get(path: str, **query: str | None) -> int:
        if not hasattr(own, "connection") or time.monotonic() - own.used > 2:  # The server hangs up on idle ones.
            own.connection = http.client.HTTPConnection(urlsplit(url).netloc)
        own.connection.request("GET", f"{path}?{urlencode({key: value for key, value in query.items() if value})}")
        body, own.used = own.connection.getresponse().read(), time.monotonic()
        return json.loads(body).get("total", 0)

    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores, {tantivy.__version__}")
    print(f"{options.pages:,} pages, {options.clients} clients, mean ms of {options.queries} queries for each order")
    print("order          hits    bare  (no snippets)  Store.search  ratio    empty    HTTP  ratio")
    with ThreadPoolExecutor(options.clients) as pool:
        for order in ORDERS:
            ways: dict[str, Callable[[str, str | None], int]] = {
                "bare": lambda words, topic, order=order: bare.search(words, topic, order),
                "plain": lambda words, topic, order=order: bare.search(words, topic, order, snippets=False),
                "library": lambda words, topic, order=order: store.search(words, topic=topic, order=order).total,
                "empty": lambda words, topic: get("/nothing"),
                "http": lambda words, topic, order=order: get("/api/search", q=words, topic=topic, order=order),
            }
            runs: dict[str, list[tuple[float, int]]] = {name: [] for name in ways}
            for turn in range(ROUNDS + 1):  # In turns, so that other work on the machine slows all alike.
                queries = list(corpus.queries(options.pages, options.queries // ROUNDS, f"{order} {turn}"))
                for name, ask in ways.items():
                    times = timed(ask, queries, pool)
                    runs[name] += times if turn else []  # The first turn only warms up.
            totals = {name: [total for _, total in runs[name]] for name in ("bare", "library", "http")}
            if not totals["bare"] == totals["library"] == totals["http"]:
                sys.exit(f"The numbers of hits differ: {totals}")
            ms = {name: 1000 * fmean(seconds for seconds, _ in times) for name, times in runs.items()}
            print(
                f"{order:11}{fmean(totals['bare']):8,.0f}{ms['bare']:8.1f}{ms['plain']:15.1f}{ms['library']:14.1f}"
                f"{ms['library'] / ms['bare']:7.2f}{ms['empty']:9.1f}{ms['http']:8.1f}"
                f"{ms['http'] / (ms['bare'] + ms['empty']):7.2f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--folder", type=Path, help="keep the store and the bare index here, and reuse them")
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--clients", type=int, default=10)
    parser.add_argument("--queries", type=int, default=600)
    options, corpus = parser.parse_args(), Corpus()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        if not (folder / "pages").exists():
            build(folder, corpus, options.pages)
        elif (kept := int((folder / "pages").read_text())) != options.pages:
            sys.exit(f"{folder} holds {kept:,} pages. Give that number, or another folder.")
        wall, cpu = time.perf_counter(), time.process_time()
        getess.Store(folder / "store").search()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"The first search, which builds the index if there is none: {wall:.1f} s, {cpu:.1f} s of CPU")
        command = [sys.executable, "-m", "getess", "serve", "--store", folder / "store", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                measure(folder, corpus, server.stdout.readline(), options)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
