"""How `getess extract --store` grows with workers, pages, the size of a site and the size of a page. For Linux.

python benchmarks/scale.py workers SOURCE... [--pages 10000] [--workers 2]
python benchmarks/scale.py pages SOURCE... [--pages 10000] [--gzip]     that many, and ten times as many
python benchmarks/scale.py site SOURCE... [--pages 1000]                likewise, all of one site
python benchmarks/scale.py page SOURCE... [--pages 300]                 as they are, and each ten times as long

The inputs are copies of the sources' pages under other hosts, each with some words and numbers changed.
"""

import argparse
import gzip
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from getess.errors import PageError
from getess.gather.page import Page
from getess.gather.sources import index_sources

FACTOR = 10
CHANGED_WORDS = 0.15
GETESS = [sys.executable, "-m", "getess"]
_TEXT_OR_CODE = re.compile(rb"<(script|style)\b.*?</\1|>([^<]{4,})", re.S | re.I)
_CHANGEABLE = re.compile(rb"(?<![\w&#])(?:[A-Za-z]{6,}|\d{5,})\b")
_BODY = re.compile(rb"(.*?<body[^>]*>)(.*?)(</body.*|)\Z", re.S | re.I)

Copy = Callable[["Original", int], tuple[str, bytes]]


class Original:
    def __init__(self, page: Page) -> None:
        self.page, parts = page, urlsplit(page.url)
        self.host = re.sub(r"[^a-z0-9.-]", "-", page.site.lower())
        self.path = parts.path + f"?{parts.query}" * bool(parts.query)
        self._own_links = re.compile(
            rb"""(?i)(?<=href=["'])(?:(?:https?:)?//(?:www\.)?%s/?|/(?!/))""" % self.host.encode()
        )
        texts = (found.span(2) for found in _TEXT_OR_CODE.finditer(page.body) if found[2])
        self._ends = [word.end() for span in texts for word in _CHANGEABLE.finditer(page.body, *span)]

    def varied(self, root: str, seed: int = 0) -> bytes:
        """Within one copy of a site a word changes alike, so that its pages keep their template."""
        body, key = bytearray(self.page.body), f"{root}{seed}".encode()
        for end in self._ends:
            chance, *new = blake2b(body[end - 5 : end] + key, digest_size=3).digest()
            if body[end - 1 : end].isdigit():
                body[end - 2 : end] = bytes(ord("0") + one % 10 for one in new)
            elif chance < 256 * CHANGED_WORDS:
                body[end - 3 : end - 1] = bytes(ord("a") + one % 26 for one in new)
        return self._own_links.sub(f"{root}/".encode(), bytes(body))


def as_another_site(original: Original, copy: int) -> tuple[str, bytes]:
    root = f"https://c{copy}-{original.host}"
    return root + original.path, original.varied(root)


def in_one_site(original: Original, copy: int) -> tuple[str, bytes]:
    root = f"https://one.example/{copy}/{original.host}"
    return root + original.path, original.varied(root)


def lengthened(original: Original, copy: int) -> tuple[str, bytes]:
    root = f"https://c{copy}-{original.host}"
    versions = [original.varied(root, seed) for seed in range(FACTOR)]
    parts = [found.groups() if (found := _BODY.match(one)) else (b"", one, b"") for one in versions]
    return root + original.path, b"".join([parts[0][0], *(middle for _, middle, _ in parts), parts[0][2]])


def load(sources: Sequence[str], folder: Path) -> Iterator[Original]:
    for captures in index_sources(sources, folder).sites.values():
        for capture in captures:
            with suppress(PageError):
                if not (page := capture.load()).body.startswith(b"%PDF"):
                    yield Original(page)


def pack(path: Path, originals: Sequence[Original], pages: int, copy: Copy, *, times: int = 1) -> Path:
    """`times` gives the same mixture of pages that often. The sites are interleaved throughout."""
    rounds = -(-pages // len(originals))
    once = [(one, place // len(originals)) for place, one in enumerate(islice(cycle(originals), pages))]
    chosen = [(one, number + rounds * time) for time in range(times) for one, number in once]
    random.Random(0).shuffle(chosen)
    with path.open("wb") as out:
        for original, number in chosen:
            url, body = copy(original, number)
            http = (
                f"HTTP/1.1 200 OK\r\nContent-Type: {original.page.content_type or 'text/html'}\r\n\r\n".encode() + body
            )
            head = (
                f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
                f"WARC-Date: {original.page.fetched_at.isoformat()}\r\nContent-Length: {len(http)}\r\n\r\n"
            )
            record = head.encode() + http + b"\r\n\r\n"
            out.write(gzip.compress(record, 1) if path.suffix == ".gz" else record)
    return path


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    store: Path


def extract(title: str, source: Path, *options: str) -> Run:
    store, log = Path(tempfile.mkdtemp(dir=source.parent)), source.with_name("log")
    writer_kb = writer_ticks = 0
    start = time.monotonic()
    with log.open("wb") as out:
        process = subprocess.Popen([*GETESS, "extract", source, "--store", store, *options], stderr=out)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(OSError, IndexError):
            writer_ticks = sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split(") ")[1].split()[11:13]))
            writer_kb = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0])
        time.sleep(0.05)
    wall, (_, process.returncode, usage) = time.monotonic() - start, ended
    lines = log.read_text().splitlines()
    if process.returncode:
        sys.exit("\n".join(lines[-20:]))
    run = Run(wall, usage.ru_utime + usage.ru_stime, store)
    stored = {file.stat().st_ino: file.stat().st_size for file in store.rglob("*") if file.is_file()}
    print(
        f"{title:<16}{run.wall:>8.1f}{run.cpu:>8.1f}{writer_ticks / os.sysconf('SC_CLK_TCK'):>14.1f}"
        f"{writer_kb >> 10:>11}{usage.ru_maxrss >> 10:>12}{sum(stored.values()) >> 20:>10}  {lines[-1]}",
        *(f"\n    {line}" for line in lines if "given up" in line or "was skipped" in line),
        flush=True,
    )
    return run


def triples(store: Path) -> tuple[int, int]:
    """Their number, and a digest that their order does not change."""
    count = digest = 0
    with subprocess.Popen(
        [*GETESS, "export", "--store", store, "--format", "nquads"], stdout=subprocess.PIPE
    ) as export:
        for line in export.stdout or ():
            count, digest = count + 1, digest + int.from_bytes(blake2b(line, digest_size=16).digest())
    return count, digest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["workers", "pages", "site", "page"])
    parser.add_argument("sources", metavar="SOURCE", nargs="+")
    parser.add_argument("--pages", type=int, help="Of the smaller input.")
    parser.add_argument("--workers", help="Default: 2 to compare with one, and else as getess chooses.")
    parser.add_argument("--gzip", action="store_true")
    parser.add_argument("--folder", help="For the inputs and stores, which are removed at the end.")
    options = parser.parse_args()
    pages = options.pages or {"site": 1000, "page": 300}.get(options.what, 10_000)
    print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}")
    print(f"{'':<16}{'wall s':>8}{'CPU s':>8}{'writer CPU s':>14}{'writer MB':>11}{'largest MB':>12}{'store MB':>10}")
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        originals = list(load(options.sources, Path(scratch)))
        packed = partial(pack, Path(scratch, "input.warc" + ".gz" * options.gzip), originals)
        if options.what == "workers":
            source, count = packed(pages, as_another_site), options.workers or "2"
            one, more = (extract(f"--workers {n}", source, "--workers", n) for n in ("1", count))
            found = triples(one.store), triples(more.store)
            print(f"Speed-up {one.wall / more.wall:.2f}, at {more.cpu / one.cpu:.2f} times the CPU time.")
            print(f"{found[0][0]:,} triples, {'identical' if found[0] == found[1] else 'DIFFERENT'}.")
            sys.exit(found[0] != found[1])

        workers = ["--workers", options.workers] if options.workers else []
        copy = in_one_site if options.what == "site" else as_another_site
        start = extract("1 page", packed(1, copy), *workers)
        small = extract(f"{pages:,} pages", packed(pages, copy), *workers)
        shutil.rmtree(small.store)
        if options.what == "page":
            large = extract(f"{FACTOR} times as long", packed(pages, lengthened), *workers)
        else:
            large = extract(f"{FACTOR * pages:,} pages", packed(pages, copy, times=FACTOR), *workers)
        print(
            f"Ratios: wall {large.wall / small.wall:.1f}, CPU {large.cpu / small.cpu:.1f}. Without the start: ", end=""
        )
        print(f"wall {(large.wall - start.wall) / (small.wall - start.wall):.1f}, ", end="")
        print(f"CPU {(large.cpu - start.cpu) / (small.cpu - start.cpu):.1f}. In proportion is {FACTOR}.")


if __name__ == "__main__":
    main()
