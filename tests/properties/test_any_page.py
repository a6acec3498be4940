from random import Random

import pytest

from getess.abstracts.pipeline import extract_site
from tests.properties import invented
from tests.properties.promises import check_quotes, check_rdf, check_xml, exported, stored

VIEWS = {"companies": "csv", "events": "ics", "lodgings": "text", "rates": "jsonl", "pages": "jsonl"}


@pytest.fixture
def soups(knowledge, seeds):
    """A page is read, or refused with a cause. Any other exception is what a user sees as an internal error."""

    def sites(count):
        for seed in seeds(count):
            print("seed", seed)
            pages = invented.soup(Random(seed))
            site = extract_site(invented.HOST, pages, knowledge)
            assert sorted(one.url for one in (*site.pages, *site.refused)) == sorted(page.url for page in pages)
            assert all(refusal.cause for refusal in site.refused)
            if site.pages:
                yield site

    return sites


def test_every_quote_is_found_at_its_offsets(soups):
    assert sum(map(check_quotes, soups(100))) > 1000


def test_the_store_keeps_every_quote_at_its_offsets_and_gives_valid_xml(soups, knowledge):
    for site in soups(40):
        store = stored(site, knowledge)
        assert check_quotes(store.site(site.name)) == check_quotes(site)
        check_xml(store)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_any_page_gives_the_same_valid_rdf_in_every_format_and_all_views_are_written(soups, knowledge):
    for site in soups(15):
        store = stored(site, knowledge)
        check_rdf(store)
        assert exported(store, "text").startswith(site.name.encode())
        for view, format in VIEWS.items():
            exported(store, format, view).decode()


@pytest.mark.parametrize("character", invented.ODD_CHARACTERS[:27], ids=ascii)
def test_an_odd_character_in_every_value_gives_valid_xml(character, knowledge):
    html = f"""<title>Hotel Mö{character}we</title><h1>Impressum</h1>
        <p>Hotel Mö{character}we GmbH<br>Am Tr{character}ugsee 1<br>12345 Fabel{character}hausen</p>
        <a href="mailto:p{character}ost@zufall.example">Post</a><a href="/{character}">Mehr</a>
        <script type="application/ld+json">
        {{"@type": "Event", "name": "Nacht{character}falter", "startDate": "2024-07-05", "url": "/{character}"}}
        </script>"""
    site = extract_site(invented.HOST, [invented.page("impressum.html", html)], knowledge)
    store = stored(site, knowledge)
    assert check_quotes(store.site(site.name)) > 0
    check_xml(store)


def test_random_bytes_are_read_or_refused_with_a_cause(knowledge, seeds):
    causes = set()
    for seed in seeds(200):
        random = Random(seed)
        start = random.choice((b"", b"<p>", b"\xff\xfe", b"\xef\xbb\xbf", b"\x1f\x8b", b'<?xml version="1.0"?><rss>'))
        page = invented.page("", start + random.randbytes(random.choice((0, 3, 40, 400))), None)
        site = extract_site(invented.HOST, [page], knowledge)
        assert len(site.pages) + len(site.refused) == 1, seed
        causes.update(refusal.cause for refusal in site.refused)
    assert {"empty", "binary data, not HTML"} <= causes
