"""CPU time per page of getess, beside a bare lxml parse and trafilatura, on the same pages in one run.

python benchmarks/speed.py SOURCE...
"""

import argparse
import importlib
import logging
import os
import platform
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import lxml.etree
import lxml.html
import trafilatura

from getess.abstracts.pipeline import extract_site
from getess.errors import PageError
from getess.gather.capture import Capture
from getess.gather.page import Page
from getess.gather.sources import index_sources
from getess.knowledge.load import Knowledge, load_knowledge
from getess.language.dictionary import is_known
from getess.language.phrases import split_sentences
from getess.run.sinks import BATCH_SITES
from getess.store.embedded import EmbeddedStore, SiteUpdate

LXML = "lxml parse"
TRAFILATURA = "trafilatura.extract"
GETESS = "getess, bytes to abstracts"
STORE = "getess, store writes"
WARM_UP_EVERY = 10


class Clock:
    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self.pages = 0
        self.bytes = 0

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = cpu_seconds()
        yield
        self.seconds[name] += cpu_seconds() - start


def cpu_seconds() -> float:
    """Of all threads, and of the child processes in which costly pages are tried."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def load(captures: Sequence[Capture]) -> Iterator[Page]:
    for capture in captures:
        with suppress(PageError):
            yield capture.load()


def measure(sites: Sequence[tuple[str, Sequence[Capture]]], knowledge: Knowledge, folder: Path) -> Clock:
    """The three take turns site by site, so that a change in the machine's load hits them alike."""
    clock, store = Clock(), EmbeddedStore(folder, create=True)
    for start in range(0, len(sites), BATCH_SITES):
        updates = []
        for name, captures in sites[start : start + BATCH_SITES]:
            pages = list(load(captures))
            clock.pages += len(pages)
            clock.bytes += sum(len(page.body) for page in pages)
            with clock.timing(LXML):
                for page in pages:
                    with suppress(lxml.etree.ParserError):
                        lxml.html.document_fromstring(page.body)
            with clock.timing(TRAFILATURA):
                for page in pages:
                    trafilatura.extract(page.body)
            with clock.timing(GETESS):
                updates.append(SiteUpdate(extract_site(name, pages, knowledge), pages))
        with clock.timing(STORE):
            store.write(updates, knowledge.domains)
    return clock


def load_lazy_parts(knowledge: Knowledge) -> None:
    """What a process loads once, when a page first needs it, and the pages that warm up might not."""
    importlib.import_module("phonenumbers.geocoder")
    for language in knowledge.grammars.languages("function_word"):
        is_known("a", language)
        split_sentences("A. B", language, knowledge.grammars)
    for grammar in knowledge.grammars.by_name.values():
        for rule in (*grammar.rules, *grammar.hints, *(hint for one in grammar.rules for hint in one.hints)):
            rule.pattern.search("")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="WARC archives or folders, with two sites or more")
    parser.add_argument("--max-ratio", type=float, help="exit with 1 if getess takes more than this times trafilatura")
    options = parser.parse_args()
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)

    with tempfile.TemporaryDirectory() as scratch:
        index = index_sources(options.sources, Path(scratch))
        for problem in index.problems:
            print(problem, file=sys.stderr)
        sites = list(index.sites.items())
        if len(sites) < 2:
            sys.exit("Two sites or more are needed: some only warm up imports and dictionaries.")
        knowledge = load_knowledge()
        load_lazy_parts(knowledge)
        warm_up = measure(sites[::WARM_UP_EVERY], knowledge, Path(scratch, "warm-up"))
        del sites[::WARM_UP_EVERY]
        clock = measure(sites, knowledge, Path(scratch, "store"))

    seconds = clock.seconds
    print(f"{clock.pages} pages of {len(sites)} sites, mean {clock.bytes / clock.pages / 1000:.0f} KB,", end=" ")
    print(f"after {warm_up.pages} others to warm up; Python {platform.python_version()} on {platform.machine()}\n")
    print(f"{'':28}{'ms a page':>10}{'x lxml':>10}{'x trafilatura':>15}")
    for name in (LXML, TRAFILATURA, GETESS, STORE):
        spent = seconds[name]
        each, to_lxml, to_trafilatura = spent / clock.pages, spent / seconds[LXML], spent / seconds[TRAFILATURA]
        print(f"{name:28}{each * 1000:10.2f}{to_lxml:10.2f}{to_trafilatura:15.2f}")
    if options.max_ratio and seconds[GETESS] > options.max_ratio * seconds[TRAFILATURA]:
        sys.exit(f"getess takes more than {options.max_ratio} times as long as trafilatura.")


if __name__ == "__main__":
    main()
