"""Random sites, all invented: tidy ones of the three domains, and tag soup with pieces of those in it."""

import json
import re
from datetime import UTC, date, datetime, timedelta

from getess.gather.page import Page

HOST = "zufall.example"
FETCHED = datetime(2024, 5, 1, 12, tzinfo=UTC)

NAMES = ("Nebelkrähe", "Wolpertinger", "Flunkermühle", "Möwenschiß", "Irrlicht", "Rübezahl", "Fata Morgána")
PEOPLE = ("Erika Mustermann", "Jürgen Flunker", "Dr. Anna Schwindel", "René Münchhausen", "Jörg Attrappe")
STREETS = ("Krähenstieg 7", "Fabelgasse 2a", "Am Trugsee 1", "Lügenstraße 12-14")
TOWNS = ("12345 Fabelhausen", "87654 Flunkertal", "01234 Märchenbrück")
SHOWS = ("Nachtfalter", "Tatzelwurm Trio", "Die Blechdosen", "Café Größenwahn", "Seegras & Söhne", "Rüsselkäfer")
ROOMS = ("Einzelzimmer", "Doppelzimmer", "Familienzimmer", "Suite", "Ferienwohnung")
AMENITIES = ("Sauna", "Föhn", "WLAN", "Frühstück", "Parkplatz", "Hallenbad", "Balkon", "Küche")
WEEKDAYS = ("Mo", "Di", "Mi", "Do", "Fr", "Sa", "So")

TAGS = """a b body br button caption dd del div dl dt font footer form frameset h1 h2 h3 head hr html i img li math nav
noscript option p pre script select span style sup svg table tbody td template textarea th time title tr ul""".split()
ATTRIBUTES = """alt class colspan content data-cfemail datetime href id itemprop itemscope itemtype lang role rowspan
src style title""".split()
ODD_CHARACTERS = (
    *"\0\x01\x0b\x0c\x1b\x1f\x7f\x85\x9f\xa0\xad\u0301\u0308\u200b\u2028\u202e\ufdd0\ufeff\ufffe\uffff\r\n\t",
    *"<>&\"'\\%#İıſßǅﬁ²½٣３𝟗😀\U0001fffe\U000e0041\U0010ffff",
    *("]]>", "-->", "<!--", "<?php ", "&#0;", "&#xD800;", "&#x110000;", "&amp;", "\\ud83d", "\\u0000"),
)
ODD_NUMBERS = ("0", "00", "13", "24", "31", "60", "99", "0000", "0001", "9999", "1" * 30, "-1", "1e999", "٣", "²")
ODD_URLS = (
    *("", "#", "//", "/ä ö", "/%", "/%ff%00", "../../..", "?a=<b>|{c}", "http://", "http://[", "https://[::1]:x/"),
    *("https://a b.example/", "http://bücher.example/^`", "http://x.example:99999/", "https://u:p@zufall.example/"),
    *("javascript:void(0)", "data:,a", "file:///a", "mailto:", "mailto:%00@%ff.example", "tel:", "tel:+0", "\\\\a\\b"),
    *("http://℀.example/", "https://zufall.example/\ue000\U0010ffff", "/impressum.html", "/programm.html#a#b"),
)
MOMENTS = (
    *("2024-07-05", "2024-07-05T20:00", "2024-07-06T01:00Z", "19:00", "2024-02-30", "2024-07-05T24:00+99:99"),
    *("2024-10-27T02:30", "2025-03-30T02:30", "1890-01-01T12:00", "2024-07-05T20:00:01.5+23:59", "2024-W27-5"),
    *("0001-01-01", "0001-01-01T00:00+14:00", "9999-12-31", "9999-12-31T23:59:59-12:00", "9999-12-31T23:00"),
)
ODD_VALUES = (
    *("footer", "title", "price", "fa fa-euro", "display:none", "white-space:pre", "name", "startDate", "url", "de"),
    *("https://schema.org/Event", "https://schema.org/Hotel", "NaN", "Infinity", *MOMENTS),
)


def page(path, body, content_type="text/html; charset=utf-8"):
    return Page(HOST, f"https://{HOST}/{path}", body.encode() if isinstance(body, str) else body, FETCHED, content_type)


def company(random):
    name = f"{random.choice(NAMES)} Pumpenbau GmbH"
    return _site(random, name, "<p>Wir fertigen und warten Pumpen für Industrie und Gewerbe.</p>", {})


def venue(random):
    days = [date(2024, 6, 1) + timedelta(day) for day in sorted(random.sample(range(150), random.randint(3, 6)))]
    rows = [
        (f"{WEEKDAYS[day.weekday()]} {day:%d.%m.%Y}", show, f"{random.randint(18, 21)}:30 Uhr", _price(random))
        for day, show in zip(days, random.sample(SHOWS, len(days)), strict=True)
    ]
    programme = f"<h1>Programm</h1>{_listed(random, rows)}"
    if random.random() < 0.5:
        event = {"@type": "Event", "name": rows[0][1], "startDate": f"{days[0]}T{rows[0][2][:5]}", "url": "/karten"}
        programme += _json_ld(event | {"location": {"name": "Großer Saal"}, "offers": {"price": "12.50"}})
    return _site(random, f"Bühne {random.choice(NAMES)}", "<p>Konzerte und Lesungen.</p>", {"Programm": programme})


def lodging(random):
    name = f"{random.choice(('Hotel', 'Pension'))} {random.choice(NAMES)}"
    first, *others = random.sample(AMENITIES, 4)
    home = f"<p>Alle Zimmer haben {first}.</p><h2>Ausstattung</h2><ul>{_each('li', others)}</ul>"
    rates = _listed(random, [(room, _price(random)) for room in random.sample(ROOMS, 3)])
    return _site(random, name, home, {"Preise": f"<h1>Preise pro Nacht</h1>{rates}"})


def marked_up(random):
    """All that it says stands in JSON-LD."""
    address = {"streetAddress": STREETS[0], "postalCode": "12345", "addressLocality": "Ulm", "addressCountry": "DE"}
    place = {"@type": "Hotel", "name": "Hotel Irrlicht", "address": address, "telephone": "030 23125-100", "url": "/"}
    place |= {"email": f"post@{HOST}", "openingHours": "Mo-Fr 09:00-17:00", "starRating": {"ratingValue": "3"}}
    events = [
        {"@type": "MusicEvent", "name": show, "url": f"/{number}", "location": place, "performer": {"name": show}}
        | {key: random.choice(MOMENTS) for key in ("startDate", "endDate", "doorTime")}
        | {"eventStatus": "EventCancelled", "offers": {"price": "12.50", "lowPrice": "9", "priceCurrency": "EUR"}}
        for number, show in enumerate(random.sample(SHOWS, 3))
    ]
    return [page("", f"<title>Hotel Irrlicht</title>{''.join(map(_json_ld, (place, *events)))}")]


def soup(random):
    """One of the other sites, with its markup and its values spoilt more or less."""
    pages = random.choice((company, venue, lodging, marked_up))(random)
    share = random.choice((0.02, 0.1, 0.3))
    return [
        page(one.url.rpartition("/")[2], *_saved(random, _spoilt(random, one.body.decode(), share))) for one in pages
    ]


def _site(random, name, home, others):
    street, town, phone = random.choice(STREETS), random.choice(TOWNS), f"030 23125-{random.randint(100, 999)}"
    details = [
        ("Geschäftsführer:", random.choice(PEOPLE)),
        ("Telefon:", phone),
        ("E-Mail:", f'<a href="mailto:post@{HOST}">post@{HOST}</a>'),
        ("Registergericht:", "Amtsgericht Fabelhausen, HRB 4711"),
        ("USt-IdNr.:", "DE123456788"),
        ("Öffnungszeiten:", "Mo–Fr 9:00–17:30 Uhr"),
    ]
    notice = f"<h1>Impressum</h1><p>{name}<br>{street}<br>{town}</p>{_listed(random, details)}"
    if random.random() < 0.5:
        address = {"@type": "PostalAddress", "streetAddress": street, "postalCode": town[:5]}
        home += _json_ld({"@type": "LocalBusiness", "name": name, "address": address, "telephone": phone})
    contents = {"Index": f"<h1>Willkommen bei {name}</h1>{home}", **others, "Impressum": notice}
    menu = _each("li", (f'<a href="/{title.lower()}.html">{title}</a>' for title in contents))
    return [
        page(
            f"{title.lower()}.html",
            f'<html lang="de"><title>{title} | {name}</title><nav><ul>{menu}</ul></nav><main>{content}</main>'
            f"<footer><p>{name} · {street} · {town} · Tel. {phone}</p></footer></html>",
        )
        for title, content in contents.items()
    ]


def _listed(random, rows):
    outer, write = random.choice(
        (
            ("table", lambda row: f"<tr>{_each('td', row)}</tr>"),
            ("ul", lambda row: f"<li>{' '.join(row)}</li>"),
            ("dl", lambda row: f"<dt>{row[0]}</dt>{_each('dd', row[1:])}"),
            ("p", lambda row: f"<b>{row[0]}</b> {' | '.join(row[1:])}<br>"),
            ("div", lambda row: f'<div class="row">{_each("div", row)}</div>'),
            ("section", lambda row: f"<h3>{row[0]}</h3>{_each('p', row[1:])}"),
        )
    )
    return f"<{outer}>{''.join(map(write, rows))}</{outer}>"


def _each(tag, contents):
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)


def _price(random):
    return random.choice(("{} €", "{},50 EUR", "ab {},- €", "€ {}")).format(random.randint(25, 140))


def _json_ld(item):
    text = json.dumps({"@context": "https://schema.org", **item}, ensure_ascii=False)
    return f'<script type="application/ld+json">{text}</script>'


def _spoilt(random, html, share):
    def spoil(found):
        token = found[0]
        if random.random() >= share:
            return token
        if token.isdigit():
            return random.choice(ODD_NUMBERS)
        if token.startswith('"'):
            return random.choice((json.dumps(_odd_value(random)), "null", "[[]]", "{}", "1e999", f"[{token}, true]"))
        cut = random.randrange(len(token) + 1)
        odd = random.choice((random.choice(ODD_CHARACTERS), _odd_tag(random)))
        return random.choice(("", token * 2, odd + token, token[:cut] + odd + token[cut:]))

    return re.sub(r'(?<=: )"[^"]*"|</?\w+>|\d+|\w+', spoil, html)


def _odd_tag(random):
    attributes = "".join(f' {random.choice(ATTRIBUTES)}="{_odd_value(random)}"' for _ in range(random.randrange(3)))
    tag, url = random.choice(TAGS), random.choice(ODD_URLS)
    return random.choice((f"<{tag}{attributes}>", f"</{tag}>", f'<{random.choice(("a", "a", "base"))} href="{url}">'))


def _odd_value(random):
    return random.choice(random.choice((ODD_CHARACTERS, ODD_NUMBERS, ODD_URLS, ODD_VALUES)))


def _saved(random, html):
    """As bytes and their content type, which need not agree."""
    body = html.encode(random.choice(("utf-8", "utf-8", "utf-8", "utf-16", "cp1252")), "replace")
    cut = random.randrange(len(body))
    body = random.choice((*[body] * 6, body[:cut], body[:cut] + random.randbytes(20) + body[cut:]))
    return body, random.choice((None, None, "text/html", "text/html; charset=utf-8", "text/html; charset=x", "a/b"))
