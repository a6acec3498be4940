"""Two invented sites, and a store whose pages a test can change."""

import io
from pathlib import Path

import getess
from getess.abstracts.model import Ref
from getess.knowledge.terms import local_name
from getess.store.corrections.wording import text_of
from getess.store.to_rdf import evidence_quads, fact_quads

HOTEL, CLUB = "moewe.example", "flunkerwerk.example"
ID = "https://getess.example/id/"
OPERATOR, LODGING = f"{ID}{HOTEL}/operator/main", f"{ID}{HOTEL}/lodging-business/main"
ROOM = f"{LODGING}/accommodation/double-room"
CONCERT = f"{ID}{CLUB}/event/2024-07-06-tatzelwurm-trio"
PARTY = f"{ID}{CLUB}/event/2024-07-12-nachtfalter"


def hotel(phone="030 23125100", street="Krähenstieg 7", boss="Erika Mustermann", more=""):
    return {
        "index.html": f"""<html lang="de"><title>Hotel Möwe</title><h1>Hotel Möwe</h1>
            <p>Unser Hotel mit Sauna und Parkplatz liegt am See. {more}</p>
            <h2>Zimmer</h2><p>Doppelzimmer mit Balkon: 98 € pro Nacht</p><a href="impressum.html">Impressum</a>""",
        "impressum.html": f"""<html lang="de"><title>Impressum</title><h1>Impressum</h1>
            <p>Möwe Gastbetrieb GmbH<br>{street}<br>12345 Fabelhausen</p>
            <p>Telefon: {phone}<br>E-Mail: info@moewe.example</p><p>Geschäftsführerin: {boss}</p>""",
    }


def club(*shows):
    shows = shows or (("06.07.2024", "20:30", "Tatzelwurm Trio"), ("12.07.2024", "21:00", "Nachtfalter"))
    shows = (*shows, ("19.07.2024", "20:00", "Lesung am Kamin"), ("26.07.2024", "20:00", "Sommerfest im Hof"))
    shows += (("27.07.2024", "20:00", "Flohmarkt"),)
    items = "".join(
        f"<li><p>{day}, Beginn {clock} Uhr</p><h3>{title}</h3><p>Eintritt: 24 €, ermäßigt 16 €</p></li>"
        for day, clock, title in shows
    )
    return {
        "index.html": f"""<html lang="de"><title>Programm | Flunkerwerk</title><h1>Veranstaltungen</h1><ul>{items}</ul>
            <footer>Flunkerwerk, Am Seemannsgarn 12, 12345 Fabelhausen, Telefon: 030 23125400</footer>"""
    }


class Base:
    """A store with both sites; in memory, unless it gets a path."""

    def __init__(self, folder: Path, path=None, *, sites=(HOTEL, CLUB), **options):
        self.folder, self.path, self.store = folder, path, getess.Store(path, create=bool(path))
        self.correct = self.store.correct
        for site in sites:
            self.read(site, hotel() if site == HOTEL else club(), **options)

    def read(self, site, pages, **options):
        (self.folder / site).mkdir(parents=True, exist_ok=True)
        for name, html in pages.items():
            (self.folder / site / name).write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
        self.store.extract(self.folder / site, base_url=f"https://{site}/", as_of="2024-07-01", workers=1, **options)

    def things(self, iri):
        site = next(site for site in self.store.site_names() if f"{site}/" in iri)
        return {thing.iri: thing for thing in self.store.site(site).things}

    def values(self, iri, name, *, rejected=False):
        things = self.things(iri)
        facts = things[iri].rejected if rejected else things[iri].facts
        values = [fact.value for fact in facts if local_name(fact.property) == name]
        return sorted(text_of(value, things) if isinstance(value, Ref) else str(value) for value in values)

    def part(self, iri, name):
        return next(fact.value.iri for fact in self.things(iri)[iri].facts if local_name(fact.property) == name)

    def quads(self):
        sites = [self.store.site(name) for name in self.store.site_names()]
        return {quad for site in sites for quad in fact_quads(site) + evidence_quads(site)}

    def text(self):
        self.store.export_corrections(out := io.BytesIO())
        return out.getvalue().decode()

    def statuses(self):
        return sorted(one.status for one in self.store.corrections())
