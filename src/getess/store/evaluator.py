"""The process in which one query runs. `query.py` starts it as a script.

It reads a line of JSON and then any N-Quads, and writes a line with the kind of its answer and then the answer.
"""

import json
import os
import re
import signal
import sys
from threading import Thread

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store

_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")
_SERVICE = re.compile(r"(?i)(?<=se)r(?=vice)")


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


def _answer(query: str, prefixes: dict[str, str], path: str | None, quads: bytes) -> tuple[bytes, bytes | None]:
    try:
        _refuse_service(query, prefixes)
        database = Store.read_only(path) if path else Store()
        if quads:
            database.load(quads, RdfFormat.N_QUADS, lenient=True)
        result = database.query(query, prefixes=prefixes)
        if isinstance(result, QueryTriples):
            return b"triples", result.serialize(format=RdfFormat.N_TRIPLES)
        return b"solutions", result.serialize(format=QueryResultsFormat.JSON)
    except SyntaxError as error:
        return b"syntax", str(error).encode()
    except (OSError, RuntimeError, ValueError) as error:
        return b"failure", str(error).encode(errors="replace")


def _end_with_parent() -> None:
    """The parent keeps our input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends this process.
    request = json.loads(sys.stdin.buffer.readline())
    quads = sys.stdin.buffer.read(request["size"])
    Thread(target=_end_with_parent, daemon=True).start()
    kind, answer = _answer(request["query"], request["prefixes"], request["path"], quads)
    sys.stdout.buffer.writelines((kind, b"\n", answer or b""))


if __name__ == "__main__":
    main()
