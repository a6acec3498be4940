"""Invented sites."""

from datetime import date, timedelta
from hashlib import sha1

from tests.web import Reply

PROSE = "<p>" + "Wir bauen Treppen aus Holz und Stahl, nach Maß und mit Liebe zum Detail. " * 5 + "</p>"


def page(title, body="", head=""):
    return f'<!doctype html><html lang="de"><head><title>{title}</title>{head}</head><body>{body}</body></html>'


def links(targets):
    return "".join(f'<li><a href="{url}">{text}</a></li>' for url, text in targets.items())


def home(targets=None, name="Flunkerwerk", head=""):
    return page(name, f"<nav>{links(targets or {'/impressum': 'Impressum'})}</nav><h1>{name}</h1>{PROSE}", head)


def notice(director="Erika Mustermann", name="Flunkerwerk", head="", more=""):
    seat = f"<p>{name} GmbH<br>Uferweg 3<br>10115 Berlin</p><p>Telefon: 030 23125-400</p>"
    return page("Impressum", f"<h1>Impressum</h1>{seat}<p>Geschäftsführer: {director}</p>{more}", head)


def company(name="Flunkerwerk", director="Erika Mustermann"):
    return {"/": home(name=name), "/impressum": notice(director, name)}


def programme(*titles, more="", first=10):
    days = (date.today() + timedelta(first + number) for number in range(len(titles)))
    shows = (
        f"<div><p>{day:%d.%m.%Y}, Einlass 19 Uhr, Beginn 20 Uhr</p><h3>{title}</h3><p>Eintritt 12 €</p></div>"
        for day, title in zip(days, titles, strict=True)
    )
    return page("Programm", f"<h1>Programm</h1>{''.join(shows)}{more}")


def tagged(text):
    """With an ETag that it honours."""
    tag = f'"{sha1(text.encode()).hexdigest()}"'
    return lambda handler: Reply(*("", 304) if handler.headers["If-None-Match"] == tag else (text, 200), {"ETag": tag})


def cells(store, view, *columns):
    rows = [tuple(row[column] for column in columns) for row in store.view(view)]
    return rows if len(columns) > 1 else [row[0] for row in rows]


def directors(store):
    return [name for names in cells(store, "companies", "managing_director") for name in names]
