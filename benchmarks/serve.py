"""A look-up through `getess serve`, beside the same in pyoxigraph and an empty HTTP request; and beside runaways.

python benchmarks/serve.py [--triples N] [--clients N] [--requests N] [--rounds N]
"""

import argparse
import asyncio
import multiprocessing
import os
import platform
import random
import re
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import quote, urlsplit

import uvicorn
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from getess.store.catalogue import all_prefixes
from getess.store.folder import Folder, Manifest

HOST = "127.0.0.1"
SITE = """
<{id}> a schema:WebSite ; gx:site "{host}" ; gx:abstract <{id}/operator/main> .
<{id}/operator/main> a gx:Operator, company:Company, schema:Organization ; gx:site "{host}" ; gx:kind "company" ;
    schema:name "Firma {n}" ; schema:legalName "Firma {n} GmbH" ; company:legalForm "GmbH" ;
    schema:telephone "+4930{n:08}" ; schema:email "post@{host}" ; schema:address <{id}/operator/main/address> .
<{id}/operator/main/address> a schema:PostalAddress ; gx:site "{host}" ; schema:addressCountry "DE" ;
    schema:streetAddress "Fabelweg {n}" ; schema:postalCode "{town:05}" ; schema:addressLocality "Ort {town}" .
"""
TRIPLES_PER_SITE = 20
LOOKUP = """SELECT ?name ?phone ?town {{ ?firm schema:email "post@firma-{}.example" ; schema:legalName ?name ;
    schema:telephone ?phone ; schema:address/schema:addressLocality ?town }}"""
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
RUNAWAYS = (1, 4)
PREFIXES = all_prefixes({})


def build(path: Path, sites: int) -> Store:
    """Facts alone. With their evidence, a tenth of the sites would give as many quads."""
    folder = Folder(path, create=True)
    folder.database(1).parent.mkdir()
    turtle = [f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items()]
    for n in range(sites):
        host = f"firma-{n}.example"
        turtle.append(SITE.format(id=f"https://getess.example/id/{host}", host=host, n=n, town=n % 2000))
    database = Store(folder.database(1))
    database.bulk_load("".join(turtle), RdfFormat.TURTLE)
    database.flush()
    del database
    folder.publish(Manifest(1))
    return Store.read_only(str(folder.database(1)))


async def nothing(scope: object, receive: object, send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
    await send({"type": "http.response.body"})


def serve_nothing(listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(nothing, lifespan="off", log_config=None, access_log=False)).run([listener])


@contextmanager
def bare_server() -> Iterator[int]:
    """uvicorn alone, without FastAPI or any check."""
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind((HOST, 0))
        listener.listen()
        process = multiprocessing.get_context("spawn").Process(target=serve_nothing, args=(listener,))
        process.start()
        try:
            yield listener.getsockname()[1]
        finally:
            process.kill()


@contextmanager
def getess_server(path: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "getess", "serve", "--store", path, "--port", "0", "--query-timeout", "120"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield urlsplit(process.stdout.readline().strip()).port
        finally:
            process.terminate()


def request(target: str) -> bytes:
    return f"GET {target} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode()


async def timed(port: int, asks: list[tuple[str, bytes]], clients: int) -> list[float]:
    """Each client asks again as soon as it has its answer, which must hold the bytes that are given."""
    waiting, seconds = [(request(target), expected) for target, expected in asks], []

    async def client() -> None:
        reader, writer = await asyncio.open_connection(HOST, port)
        while waiting:
            (message, expected), start = waiting.pop(), time.perf_counter()
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            seconds.append(time.perf_counter() - start)
            if not head.startswith(b"HTTP/1.1 200") or expected not in body:
                sys.exit(f"A wrong answer: {head + body}")
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return seconds


@contextmanager
def running_away(port: int, count: int) -> Iterator[None]:
    """The look-ups begin at once, so that they also meet the runaways' start."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_connection((HOST, port))) for _ in range(count)]
        for one in sockets:
            one.sendall(request(f"/sparql?query={quote(RUNAWAY)}"))
        yield
        if select.select(sockets, [], [], 0)[0]:
            sys.exit("A runaway ended before the look-ups did.")
    time.sleep(0.3)  # Until the server has ended them.


def direct(database: Store, number: int) -> float:
    query, start = LOOKUP.format(number), time.perf_counter()
    database.query(query, prefixes=PREFIXES).serialize(format=QueryResultsFormat.JSON)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"triples": 1_000_000, "clients": 10, "requests": 2000, "rounds": 5}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    sites, chance, seconds = options.triples // TRIPLES_PER_SITE, random.Random(0), defaultdict(list)

    def numbers() -> list[int]:
        return chance.choices(range(sites), k=options.requests)

    def look_up(port: int) -> list[float]:
        asks = [(f"/sparql?query={quote(LOOKUP.format(n))}", f"Firma {n} GmbH".encode()) for n in numbers()]
        return asyncio.run(timed(port, asks, options.clients))

    with tempfile.TemporaryDirectory() as folder:
        database = build(Path(folder), sites)
        print(f"{len(database):,} triples, {options.clients} clients, {options.rounds} rounds", end=" ")
        print(f"of {options.requests:,} requests; Python {platform.python_version()}, {os.cpu_count()} cores\n")
        with bare_server() as bare, getess_server(Path(folder)) as port:
            for round_ in range(options.rounds + 1):
                if round_ == 1:  # The first only warms up.
                    seconds.clear()
                seconds["pyoxigraph, one thread"] += [direct(database, n) for n in numbers()]
                seconds["empty HTTP request"] += asyncio.run(
                    timed(bare, [("/", b"")] * options.requests, options.clients)
                )
                seconds["look-up"] += look_up(port)
                for count in RUNAWAYS:
                    with running_away(port, count):
                        seconds[f"look-up beside {count} runaway"] += look_up(port)

    print(f"{'ms':26}{'median':>8}{'95 %':>8}{'99 %':>8}{'most':>8}")
    for name, times in seconds.items():
        cuts = quantiles(times, n=100, method="inclusive")
        print(f"{name:26}" + "".join(f"{1000 * one:8.2f}" for one in (cuts[49], cuts[94], cuts[98], max(times))))
    in_store, empty, alone, *beside = map(median, seconds.values())
    print(f"\nlook-up / (pyoxigraph + empty request): {alone / (in_store + empty):.2f}")
    for count, delayed in zip(RUNAWAYS, beside, strict=True):
        print(f"beside {count} runaway / alone: {delayed / alone:.2f}")


if __name__ == "__main__":
    main()
