"""Any bytes, as a list of addresses. The list is only read: nothing is fetched."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import NamedNode

from getess.crawl.lists import read_rows
from getess.errors import GetessError
from tests.properties.invented import ODD_CHARACTERS, ODD_URLS

MAX_BYTES = 400

FOLDER = TemporaryDirectory()


def attempt(data: bytes) -> None:
    (path := Path(FOLDER.name, "list.csv")).write_bytes(data)
    with suppress(GetessError):
        for row in read_rows([str(path)]):
            assert bool(row.urls) != bool(row.fault)
            assert all(NamedNode(url).value.startswith(("http://", "https://")) for url in row.urls)


def seeds() -> Iterator[bytes]:
    texts = (
        "a.example\nhttps://www.b.example:8080/x?y=1 # remark\nbücher.example\n[2001:db8::1]\n192.0.2.1:80",
        'sep=;\nName;Website;Pfad\n"Möwe; Hotel";www.a.example;/berlin/\nB;=HYPERLINK("http://b.example");b.example/x',
        "| url | path |\n|---|---|\n| [A](https://a.example/) | /ä* |\n| <a href='b.example'>B</a> | n/a |",
        '# Kunden\nurl,e-mail\n"see a.example, b.example",post@a.example\n"http://u:p@c.example\n",\n',
    )
    yield from (text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16", "cp1252"))


def words() -> set[str]:
    return {*ODD_CHARACTERS, *ODD_URLS, "sep=", "xn--", "www.", ".example", "localhost", ":443", "url", "path", "。"}
