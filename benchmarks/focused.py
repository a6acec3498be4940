"""The focused crawl beside a breadth-first one, on a web of labelled documents that is served on loopback.

Usage: focused.py DOCUMENTS.jsonl [--trees NAME...] [options]
Each line has a "topic" (TREE/TOPIC/...) and a "text". The web has all documents, of whatever tree. A topic's first 12
are its examples, and never count as finds. Both crawls are measured by what the servers were asked for.
"""

import argparse
import asyncio
import json
import random
import shutil
import tempfile
import threading
from collections import Counter, defaultdict, deque
from contextlib import contextmanager
from html import escape
from pathlib import Path

from aiohttp import web

import getess
from getess.crawl.glance import glance_at
from getess.crawl.options import Fetching
from getess.crawl.topical.reach import Reach
from getess.crawl.walked import page_of
from getess.gather.urls import site_of
from getess.gather.web.fetcher import Fetcher

EXAMPLES = 12
PAGES_OF_A_HOST = 10
STRAYS = 0.2
"""The share of pages that lie on a host of another topic."""
WITHIN_HOST = 0.5
"""The share of the links on topic that stay on their host, if it has such a page."""
BRIDGES = 1 / 3
"""The share of the links off topic whose target gets a link back into the topic."""
LINK_WORDS = 6
ASKING = {"delay": 0, "allow_networks": ["127.0.0.0/8"]}


class Web:
    def __init__(self, topics, texts, seed, options):
        self.texts, self.chance = texts, random.Random(seed)
        self.asked, self.roots = [], {}
        sizes = Counter(topics)
        hosts = [(topic, n) for topic in sorted(sizes) for n in range(max(sizes[topic] // PAGES_OF_A_HOST, 2))]
        own = grouped(hosts, lambda host: host[0])
        self.hosts = [self.chance.choice(hosts if self.chance.random() < STRAYS else own[topic]) for topic in topics]
        self.links = [[] for _ in topics]
        self._link(topics, options)

    def _link(self, topics, options):
        pages, chance = range(len(topics)), self.chance
        regions = [(topic, host[1] % options.regions) for topic, host in zip(topics, self.hosts, strict=True)]
        of_topic, of_region = grouped(pages, topics.__getitem__), grouped(pages, regions.__getitem__)

        def link(source, target):
            says = chance.random() < options.link_texts
            self.links[source].append((target, " ".join(self.texts[target].split()[:LINK_WORDS]) if says else "mehr"))

        for page in pages:
            fellows = [other for other in of_region[regions[page]] if other != page] or [page]
            near = [other for other in fellows if self.hosts[other] == self.hosts[page]]
            for _ in range(options.links):
                if chance.random() < options.on_topic:
                    link(page, chance.choice(near if near and chance.random() < WITHIN_HOST else fellows))
                    continue
                while topics[target := chance.choice(pages)] == topics[page]:
                    pass
                link(page, target)
                if chance.random() < BRIDGES:
                    link(target, chance.choice(of_topic[topics[page]]))
        for links in self.links:
            chance.shuffle(links)

    def url(self, page):
        return f"{self.roots[self.hosts[page]]}/{page}"

    async def answer(self, request):
        page = int(request.path[1:]) if request.path[1:].isdigit() else None
        self.asked.append(page)
        if page is None:
            return web.Response(status=404)
        links = "".join(f'<li><a href="{self.url(target)}">{escape(text)}</a>' for target, text in self.links[page])
        return web.Response(
            text=f"<html><p>{escape(self.texts[page])}</p><ul>{links}</ul></html>", content_type="text/html"
        )

    @contextmanager
    def served(self):
        async def start():
            runner = web.ServerRunner(web.Server(self.answer, access_log=None))
            await runner.setup()
            for host in sorted(set(self.hosts)):
                await web.TCPSite(runner, "127.0.0.1", 0).start()
                self.roots[host] = f"http://127.0.0.1:{runner.addresses[-1][1]}"
            return runner

        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        runner = asyncio.run_coroutine_threadsafe(start(), loop).result()
        yield
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)


async def breadth_first(starts, requests):
    queue, seen, hosts = deque(starts), set(starts), set()
    async with Fetcher(Fetching(**ASKING).manners(())) as fetcher:
        while queue and (requests := requests - 1 - (site_of(queue[0]) not in hosts)) >= 0:
            hosts.add(site_of(url := queue.popleft()))
            for lead in glance_at(page_of(await fetcher.fetch(url))).leads:
                if lead.url not in seen:
                    seen.add(lead.url)
                    queue.append(lead.url)


def focused(trained, topic, starts, requests, tunnel):
    """Gives the URLs that the store then has under the topic."""
    with tempfile.TemporaryDirectory() as scratch:
        store = getess.Store(shutil.copytree(trained, Path(scratch, "kb")))
        store.topics.crawl(*starts, topics=[topic], max_requests=requests, tunnel=tunnel, **ASKING)
        return {row["url"] for row in store.view("topics") if f"{row['tree']}/{row['topic']}" == topic}


def measure(site, trained, topic, pages, options):
    wanted, requests = set(pages[EXAMPLES:]), round(len(pages) * options.budget)
    starts, row = [site.url(page) for page in pages[: options.starts]], {"requests": requests, "to find": len(wanted)}

    def finds():
        assert len(site.asked) <= requests
        found, site.asked = wanted.intersection(site.asked), []
        return len(found)

    asyncio.run(breadth_first(starts, requests))
    row["breadth-first"] = finds()
    filed = focused(trained, topic, starts, requests, Reach().tunnel)
    row["focused"] = finds()
    row["filed right"] = len(filed.intersection(map(site.url, wanted)))
    row["filed wrong"] = len(filed.difference(map(site.url, pages)))
    if not options.quick:
        focused(trained, topic, starts, requests, 0)
        row["no tunnel"] = finds()
    return row


def train(folder, tree, of_topic, texts):
    for topic in (topic for topic in of_topic if topic.startswith(f"{tree}/")):
        (folder / topic).mkdir(parents=True)
        for page in of_topic[topic][:EXAMPLES]:
            (folder / topic / f"{page}.txt").write_text(texts[page], "utf-8")
    getess.Store(folder / f"{tree}-store", create=True).topics.train(folder / tree)
    return folder / f"{tree}-store"


def grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def show(name, row):
    print(f"{name:44}", *(f"{number:{len(column)}}" for column, number in row.items()), sep="  ", end="")
    print(f"  {row['focused'] / max(row['breadth-first'], 1):5.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--trees", nargs="+", default=["nachrichten", "wikipedia"])
    parser.add_argument("--webs", type=int, default=3, help="the topics are dealt out to so many random webs")
    parser.add_argument("--seed", type=int, default=0, help="of the first web")
    parser.add_argument("--links", type=int, default=6, help="of a page, besides those that make it a bridge")
    parser.add_argument("--on-topic", type=float, default=0.7, help="their share that stays on topic")
    parser.add_argument(
        "--link-texts", type=float, default=0.5, help="their share that quotes the target's first words"
    )
    parser.add_argument("--regions", type=int, default=1, help="parts of a topic that only bridges connect")
    parser.add_argument("--starts", type=int, default=3, help="so many of the examples are starting pages")
    parser.add_argument("--budget", type=float, default=1.0, help="requests for each page that the topic has")
    parser.add_argument("--quick", action="store_true", help="leave out the crawls without tunnelling")
    options = parser.parse_args()

    documents = [json.loads(line) for line in options.documents.read_text("utf-8").splitlines()]
    topics, texts = ["/".join(one["topic"].split("/")[:2]) for one in documents], [one["text"] for one in documents]
    of_topic = grouped(range(len(topics)), topics.__getitem__)
    targets = [topic for topic in sorted(of_topic) if topic.partition("/")[0] in options.trees]
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        stores = {tree: train(Path(scratch), tree, of_topic, texts) for tree in options.trees}
        for number in range(options.webs):
            with (site := Web(topics, texts, options.seed + number, options)).served():
                print(f"Web {options.seed + number}: {len(texts):,} pages on {len(site.roots)} hosts")
                for topic in targets[number :: options.webs]:
                    row = measure(site, stores[tree := topic.partition("/")[0]], topic, of_topic[topic], options)
                    if not totals:
                        print(" " * 44, *row, "ratio", sep="  ")
                    show(topic, row)
                    for name in (tree, "all"):
                        totals[name].update(row)
    for name in (*options.trees, "all"):
        show(name, totals[name])


if __name__ == "__main__":
    main()
