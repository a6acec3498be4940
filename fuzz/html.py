"""Any bytes, as a page, through to the abstracts of all built-in domains and their triples."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from getess.abstracts.pipeline import extract_site
from getess.knowledge.load import load_knowledge
from getess.store.to_rdf import evidence_quads, fact_quads
from tests.properties import invented
from tests.properties.promises import check_quotes

MAX_BYTES = 2000
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"

KNOWLEDGE = load_knowledge()


def attempt(data: bytes) -> None:
    site = extract_site(invented.HOST, [invented.page("", data, None)], KNOWLEDGE)
    check_quotes(site)
    assert [*fact_quads(site), *evidence_quads(site)]


def seeds() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in sorted(EXAMPLES.rglob("*.htm*")))
    for seed in range(8):
        for make in (invented.venue, invented.lodging, invented.soup):
            yield from (page.body for page in make(Random(seed)))
    yield b'<?xml version="1.0"?><rss><channel><item><title>Nachtfalter, 5.7.2024</title></item></channel></rss>'


def words() -> set[str]:
    tags = (f"<{slash}{tag}>" for tag in invented.TAGS for slash in ("", "/"))
    odd = (*invented.ODD_CHARACTERS, *invented.ODD_NUMBERS, *invented.ODD_URLS, *invented.ODD_VALUES)
    examples = (text for grammar in KNOWLEDGE.grammars.by_name.values() for text in list(grammar.matches)[:4])
    return {*tags, *odd, *examples, *(f' {name}="' for name in invented.ATTRIBUTES)}
