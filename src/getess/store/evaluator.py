"""The process in which queries run, one after the other. It is started as a script, and imports nothing of getess.

A request is a line of JSON and then any N-Quads. An answer is a line with its kind, and then its content.
"""

import json
import os
import re
import signal
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Any, NoReturn

from pyoxigraph import (
    NamedNode,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    Store,
    Triple,
    parse_query_results,
    serialize,
)

_HEAD = struct.Struct("!?Q")
"""Before each message: whether it is its sender's last, and its length."""
_QUICK_CPU_SECONDS = 0.1
_NICENESS = 10
"""About a tenth of a core that others want too. With less, a crawl beside it would starve an honest query."""

_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")
_SERVICE = re.compile(r"(?i)(?<=se)r(?=vice)")

_has_given_way = Event()
"""A process cannot take its priority back, so it then answers no further request."""


def send(stream: IO[bytes], message: bytes, *, is_last: bool = False) -> None:
    stream.writelines((_HEAD.pack(is_last, len(message)), message))
    stream.flush()


def receive(stream: IO[bytes]) -> tuple[bytes, bool]:
    """A message, and whether it is the last. Raises EOFError if its sender is gone."""
    if len(head := stream.read(_HEAD.size)) == _HEAD.size:
        is_last, length = _HEAD.unpack(head)
        if len(message := stream.read(length)) == length:
            return message, is_last
    raise EOFError


def serve(answer: Callable[[bytes], bytes]) -> NoReturn:
    """Answer the parent's requests, and end with it, even in the middle of one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends this process.
    requests: SimpleQueue[bytes] = SimpleQueue()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints must not pass for an answer.

    def listen() -> None:
        # Not sys.stdin, whose lock Python wants when an exception ends the process.
        with suppress(EOFError, OSError), os.fdopen(os.dup(sys.stdin.fileno()), "rb") as stream:
            while True:
                requests.put(receive(stream)[0])
        os._exit(1)

    Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            send(answers, answer(requests.get()), is_last=_has_given_way.is_set())
    os._exit(1)


def _refuse_service(query: str, prefixes: dict[str, str]) -> None:
    """Raise SyntaxError if the query has the keyword SERVICE, which Oxigraph cannot be told not to follow.

    Misspelling the word wherever it stands does no harm to a string, a name or a comment, and breaks the keyword.
    So the judge is the very parser that would run the query, and no second one can be made to disagree with it.
    """

    def misspell(text: str) -> str:
        return _SERVICE.sub(lambda letter: "q" if letter[0].islower() else "Q", text)

    plain = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), query)
    if _SERVICE.search(plain):
        Store().query(misspell(plain), prefixes={misspell(name): iri for name, iri in prefixes.items()})


class _TooManyRows(Exception):
    pass


class _Lines(BytesIO):
    def __init__(self, most: int) -> None:
        super().__init__()
        self._left = most

    def write(self, data: Any) -> int:
        self._left -= data.count(b"\n")
        if self._left < 0:
            raise _TooManyRows
        return super().write(data)


class _Courtesy:
    """Lowers the priority of work that turns out to be long."""

    def __init__(self) -> None:
        self._working, self._start = Event(), 0.0
        Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self, wanted: bool) -> Iterator[None]:
        self._start = time.process_time()
        if wanted and hasattr(os, "setpriority"):
            self._working.set()
        try:
            yield
        finally:
            self._working.clear()

    def _watch(self) -> None:
        while not (self._working.wait() and time.process_time() - self._start > _QUICK_CPU_SECONDS):
            time.sleep(_QUICK_CPU_SECONDS / 4)
        _has_given_way.set()
        main = os.PRIO_PROCESS, os.getpid()  # On Linux each thread has its own, and this number names the main one.
        os.setpriority(*main, os.getpriority(*main) + _NICENESS)


class _Evaluator:
    def __init__(self) -> None:
        self._open: tuple[str, Store] | None = None
        self._courtesy = _Courtesy()

    def answer(self, message: bytes) -> bytes:
        line, _, quads = message.partition(b"\n")
        request = json.loads(line)
        if request["memory"]:
            _limit_memory(request["memory"])
        try:
            database = self._database(request, quads)
            with self._courtesy.watching(request["gives_way"]):
                _refuse_service(request["query"], request["prefixes"])
                kind, content = _result(database, request)
        except _TooManyRows:
            kind, content = b"rows", None
        except MemoryError:
            os.abort()  # As Oxigraph does.
        except SyntaxError as error:
            kind, content = b"syntax", str(error).encode()
        except (OSError, RuntimeError, ValueError) as error:
            kind, content = b"failure", str(error).encode(errors="replace")
        return b"\n".join((kind, content or b""))

    def _database(self, request: dict[str, Any], quads: bytes) -> Store:
        if not request["path"]:
            database = Store()
            database.load(quads, RdfFormat.N_QUADS, lenient=True)
            return database
        if not request["edition"]:
            return Store.read_only(request["path"])
        if not self._open or self._open[0] != request["edition"]:
            self._open = request["edition"], Store.read_only(request["path"])
        return self._open[1]


def _result(database: Store, request: dict[str, Any]) -> tuple[bytes, bytes | None]:
    dataset: dict[str, Any] = {}
    if request["dataset"]:
        default, named = ([NamedNode(iri) for iri in graphs] for graphs in request["dataset"])
        dataset = {"default_graph": default, "named_graphs": named}
    result, most = database.query(request["query"], prefixes=request["prefixes"], **dataset), request["rows"]
    kind = "triples" if isinstance(result, QueryTriples) else "solutions"
    if not (media_type := request[kind]):
        return b"unacceptable", kind.encode()
    if isinstance(result, QueryTriples):
        syntax = RdfFormat.from_media_type(media_type)
        return b"triples", serialize(_distinct(result, most), format=syntax, prefixes=request["prefixes"])
    if most and isinstance(result, QuerySolutions):
        # Only Oxigraph's own solutions can be written out, and in TSV they can be counted on their way.
        result.serialize(lines := _Lines(most + 1), QueryResultsFormat.TSV)
        result = parse_query_results(lines.getvalue(), QueryResultsFormat.TSV)
    return b"solutions", result.serialize(format=QueryResultsFormat.from_media_type(media_type))


def _distinct(triples: QueryTriples, most: int | None) -> Iterator[Triple]:
    seen: set[Triple] = set()
    for triple in triples:
        if triple not in seen:
            seen.add(triple)
            if most and len(seen) > most:
                raise _TooManyRows
            yield triple


@cache
def _limit_memory(size: int) -> None:
    with suppress(ImportError, OSError, ValueError):  # Where the system has no such limit, that of time holds.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))


if __name__ == "__main__":
    serve(_Evaluator().answer)
