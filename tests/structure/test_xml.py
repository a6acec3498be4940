from datetime import UTC, datetime

import pytest

from getess.errors import PageError
from getess.gather.page import Page
from getess.structure.build import read_document


def read(xml, content_type=None):
    body = xml.encode() if isinstance(xml, str) else xml
    return read_document(Page("a.example", "https://a.example/x", body, datetime(2024, 5, 1, tzinfo=UTC), content_type))


def outline(xml, content_type=None):
    return [(line.level, line.text) for line in read(xml, content_type).lines[1:]]


def test_a_feeds_items_are_articles_and_their_html_stays_inside_them():
    feed = """
    <?xml version="1.0"?><rss><channel><title>Neues</title>
    <item><title>Eins &amp;amp; Zwei</title><link>/1</link><pubDate>Mon, 01 Apr 2024 10:00:00 GMT</pubDate>
      <description>&lt;p&gt;Offen &lt;b&gt;&lt;!-- und</description></item>
    <item><title>Drei</title><description>3 &lt; 4</description></item></channel></rss>"""
    assert outline(feed, "text/html") == [(1, "Neues"), (2, "Eins & Zwei"), (0, "Offen"), (2, "Drei"), (0, "3 < 4")]
    assert [(link.url, link.text) for link in read(feed).links] == [("https://a.example/1", "Eins & Zwei")]


def test_atom_gives_its_fullest_text_and_the_fields_of_extensions():
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:e="urn:e"><title>Neues</title><entry><title>Eins</title>
    <updated>2024-04-01T10:00:00Z</updated><summary>Kurz</summary><e:startDate>2024-07-05</e:startDate>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Lang</p><p>Mehr</p></div></content></entry></feed>"""
    assert outline(feed) == [(1, "Neues"), (2, "Eins"), (0, "Start Date: 2024-07-05"), (0, "Lang"), (0, "Mehr")]


def test_names_are_labels_and_repeated_elements_are_records():
    data = """<liste><teil id="7" name="Rad"><net_price currency="EUR">5</net_price></teil>
    <teil><name>Achse</name><ort>Ulm</ort><plz>89073</plz><strasse>Weg 1</strasse><leer/></teil></liste>"""
    assert outline(data) == [
        *((8, "Liste:"), (2, "Rad"), (0, "Net Price: 5 EUR")),
        *((2, "Achse"), (0, "Weg 1"), (0, "89073 Ulm")),
    ]


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ('<?xml version="1.0" encoding="ISO-8859-1"?><text>Grüße</text>'.encode("latin-1"), None),
        ('<?xml version="1.0" encoding="UTF-16"?><text>Grüße</text>'.encode("utf-16"), None),
        ("<text>Grüße</text>".encode("latin-1"), "text/xml; charset=iso-8859-1"),
        ('<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><p>Gr&uuml;ße<br></html>', "text/xml"),
    ],
)
def test_encodings_are_followed_and_xhtml_is_html(body, content_type):
    assert outline(body, content_type) == [(0, "Grüße")]


def test_no_dtd_or_entity_is_loaded(serve, tmp_path):
    server = serve({"*": '<!ENTITY uuml "geladen">'})
    (secret := tmp_path / "secret.txt").write_text("geheim")
    assert outline(f'<!DOCTYPE text SYSTEM "{server.url}a.dtd"><text>Gr&uuml;n</text>') == [(0, "Grün")]
    with pytest.raises(PageError, match="declares entities"):
        read(f'<!DOCTYPE x [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b SYSTEM "{server.url}">]><x>&a;&b;</x>')
    assert server.requests == []


@pytest.mark.parametrize(
    ("xml", "cause"),
    [("<x>\n<y></x>", "damaged.*line 2"), ("<x>" * 300 + "</x>" * 300, "limits"), ("<x/>" * 200_001, "oversized")],
    ids=["damaged", "deep", "huge"],
)
def test_bad_xml_is_refused_with_its_cause(xml, cause):
    with pytest.raises(PageError, match=cause):
        read(xml, "application/xml")


def test_the_deepest_xml_that_is_allowed_is_read():
    assert outline("<x>" * 250 + "Tief" + "</x>" * 250)[-1] == (0, "X: Tief")
