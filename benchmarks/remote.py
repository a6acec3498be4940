"""CPU time per site to write to an Oxigraph server on loopback and read from it, beside an embedded store.

python benchmarks/remote.py SOURCE...
"""

import argparse
import os
import platform
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import getess
from getess.api import open_store
from getess.run.sinks import BATCH_SITES
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.remote.address import locate


@contextmanager
def server(folder: Path) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--location", folder, "--bind", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            if "Listening" not in (said := process.stderr.readline()):
                sys.exit(said)
            yield f"http://{address}/query"
        finally:
            process.kill()


def of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def writing(store: EmbeddedStore, updates: list[SiteUpdate]) -> float:
    start = time.process_time()
    for first in range(0, len(updates), BATCH_SITES):
        store.write(updates[first : first + BATCH_SITES], ())
    return time.process_time() - start


def reading(store: EmbeddedStore) -> float:
    start, snapshot = time.process_time(), store.published()
    for name in snapshot.site_names():
        snapshot.site(name)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    read = getess.Store()
    report = read.extract(*parser.parse_args().sources, workers=1)
    updates = [SiteUpdate(read.site(name), read._store.pages(name)) for name in read.site_names()]
    for name in [name for name in os.environ if name.startswith("GETESS_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        embedded = open_store(folder / "embedded", create=True)
        times = {"write, folder": writing(embedded, updates), "read, folder": reading(embedded)}
        before = of_children()
        with server(folder / "server") as url:
            remote = open_store(locate(url, local_store=folder / "local"), create=True)
            times["write, service"] = writing(remote, updates)
        times["write, the server itself"] = of_children() - before
        with server(folder / "server") as url:
            times["read, service"] = reading(open_store(locate(url, local_store=folder / "local")))
    print(f"{len(updates):,} sites, {report.pages:,} pages; {platform.machine()}, Python {platform.python_version()}")
    for name, seconds in sorted(times.items(), key=lambda pair: pair[0][0], reverse=True):
        ratio = seconds / times[name.partition(",")[0] + ", folder"]
        print(f"{name:<26}{seconds / len(updates) * 1000:7.1f} ms a site  {ratio:4.1f} times")


if __name__ == "__main__":
    main()
