"""Invented sites that name people, entries of the ledger, and all that a store's files say."""

import gzip
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Store

from getess.store import vocabulary as v
from getess.store.ledger import Entry, entry_node, read_entry
from getess.store.nodes import moment

NOTICE = """<title>Impressum</title><h1>Impressum</h1>
<p>Rohrspatz Haustechnik GmbH<br>Muffenstraße 41<br>54321 Fabelhausen</p>
<p>Telefon: 030 23125400<br>Mobil: 0171 3920012<br>
E-Mail: <a href="mailto:post@rohrspatz.example">post(at)rohrspatz.example</a></p>
<p>Geschäftsführer: Dr. Jörg Quappenmüller</p>
<p>Fragen beantwortet Herr Quappenmüller gern unter +49 (171) 392 00 12.</p>
<p><a href="team/joerg-quappenmueller.html">Mehr</a></p>"""
TEAM = "<title>Jörg Quappenmüller</title><h1>QUAPPENMÜLLER, Jörg</h1><p>Seit vielen Jahren dabei.</p>"
OTHER = """<title>Impressum</title><h1>Impressum</h1><p>Flunkerwerk GmbH<br>Seemannsweg 12<br>12345 Fabelhausen</p>
<p>Telefon: 030 23125999</p><p>Geschäftsführerin: Erika Mustermann</p>"""
FIRM, BYSTANDER = "rohrspatz.example", "flunkerwerk.example"


def save(folder: Path, host: str, pages: dict[str, str]) -> Path:
    for name, html in pages.items():
        (path := folder / host / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'<meta charset="utf-8">{html}', "utf-8")
    return folder / host


def two_sites(folder: Path) -> Path:
    save(folder, FIRM, {"impressum.html": NOTICE, "team/joerg-quappenmueller.html": TEAM})
    save(folder, BYSTANDER, {"impressum.html": OTHER})
    return folder


def everything_in(folder: Path, *, archives: bool = True) -> str:
    """Names and bytes of all files, the archives unpacked, and every string that a database can still give."""
    parts = []
    for path in folder.rglob("*"):
        parts.append(path.relative_to(folder).as_posix().encode())
        if path.is_file() and (archives or path.suffix != ".gz"):
            parts.append(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    for snapshot in folder.glob("snapshots/*"):
        with tempfile.TemporaryDirectory() as scratch:
            parts += [str(quad).encode() for quad in Store(shutil.copytree(snapshot, Path(scratch, "copy")))]
    return b"\n".join(parts).decode(errors="replace").lower()


def entry(kind: NamedNode, key: object, *statements: tuple) -> Entry:
    said = ((name, value if isinstance(value, NamedNode | Literal) else Literal(value)) for name, value in statements)
    return Entry(entry_node("entry", kind, key), ((v.TYPE, kind), *said))


def visit(site: str, *aliases: str) -> Entry:
    return entry(v.VISIT, site, (v.SITE, site), (v.OUTCOME, "ok"), *((v.ALIAS, alias) for alias in aliases))


def row(number: int, site: str | None, visited: str | None = None, **cells: str) -> Entry:
    said = [(v.INPUT_NUMBER, number), (v.INPUT_LIST, "list.csv"), (v.INPUT_LINE, number), (v.INPUT_TEXT, site or "?")]
    said += [(v.SITE, site), (v.INPUT_VISIT, visit(visited or site).node)] if site else [(v.OUTCOME, "invalid")]
    return entry(v.INPUT, number, *said, *((NamedNode(v.COLUMN + name), cell) for name, cell in cells.items()))


def change(site: str, property_: str, old: str, at: datetime | None = None) -> Entry:
    said = [(v.SITE, site), (v.CHANGED_PROPERTY, NamedNode(property_)), (v.OLD_VALUE, old)]
    return entry(v.CHANGE, (site, property_, old), *said, (v.CHANGED_AT, moment(at or datetime.now(UTC))))


def said(store, of: Entry) -> dict[str, str]:
    """What the ledger now has of an entry, by local names."""
    statements = read_entry(store.snapshot().database, of.node).statements
    return {key.value.rpartition("#")[2]: value.value for key, value in statements}
