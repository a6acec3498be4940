import pytest

HOME = '<title>Willkommen</title><p>Wir bauen Treppen.</p><a href="impressum.html">Impressum</a>'
SEAT = "<p>Flunkerwerk GmbH<br>Uferweg 3<br>10115 Berlin</p>"


@pytest.fixture
def notice(read):
    """A site whose legal notice has the given text, below the firm's name and address unless `seat` replaces them."""

    def extract(html="", seat=SEAT, pages=None, **options):
        page = f"<title>Impressum</title><h1>Impressum</h1>{seat}{html}"
        return read({"index.html": HOME, "impressum.html": page, **(pages or {})}, **options)

    return extract


@pytest.fixture
def facts(notice):
    """All that a text adds to the firm's row, or changes in it, apart from the category."""

    def added(html, **options):
        plain = {"name": "Flunkerwerk GmbH", "legal_form": "GmbH"}
        plain |= {"street": "Uferweg 3", "postal_code": "10115", "city": "Berlin"}
        row = dict.fromkeys(plain) | notice(html, **options).one("companies")
        return {key: cell for key, cell in row.items() if cell != plain.get(key) and key not in ("category", "brand")}

    return added
