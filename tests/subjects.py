"""Invented texts on a few subjects, trees of them, and pages that link to each other."""

import random
from pathlib import Path

WORDS = {
    "garten": "Beet Kompost Tomate Aussaat Spaten Unkraut Hecke Dünger Blüte Wurzel Gießkanne Rasen Staude Ernte "
    "Gewächshaus Schnecke Mulch Setzling Obstbaum Laub",
    "segeln": "Jolle Großsegel Wende Halse Regatta Kiel Pinne Fock Anker Hafen Backbord Steuerbord Flaute Böe Mast "
    "Schot Kurs Boje Rumpf Takelage",
    "backen": "Teig Hefe Mehl Ofen Kruste Sauerteig Zucker Butter Kuchen Backform Streusel Glasur Rosine Brötchen "
    "Schneebesen Vanille Marzipan Torte Nudelholz Sahne",
    "sterne": "Teleskop Galaxie Komet Planet Okular Nebel Umlaufbahn Mond Finsternis Lichtjahr Sternbild Meteor "
    "Saturn Brennweite Milchstraße Supernova Krater Himmel Spektrum Asteroid",
    "schach": "Bauer Springer Läufer Turm Rochade Gambit Eröffnung Endspiel Remis Matt Dame König Turnier Zugzwang "
    "Brett Großmeister Opfer Bedenkzeit Fesselung Partie",
}
LOOPBACK = {"delay": 0, "allow_networks": ["127.0.0.0/8"]}


def text(subject: str, number: object) -> str:
    chance, words = random.Random(f"{subject} {number}"), WORDS[subject].split()
    return "\n".join("Die {} und der {} sind mit {}, {} und {} da.".format(*chance.sample(words, 5)) for _ in range(6))


def page(subject: str, number: object, *links: str, head: str = "", more: str = "") -> str:
    anchors = " ".join(f'<a href="{url}">weiter</a>' for url in links)
    body = "".join(f"<p>{line}</p>" for line in text(subject, number).split("\n"))
    return f'<!doctype html><meta charset="utf-8"><title>Seite {number}</title>{head}{body}{more}<nav>{anchors}</nav>'


def tree(folder: Path, *paths: str, examples: int = 10) -> Path:
    """The last step of each path is its subject."""
    for path in paths:
        (folder / path).mkdir(parents=True, exist_ok=True)
        for number in range(examples):
            (folder / path / f"{number}.txt").write_text(text(path.rpartition("/")[2], f"example {number}"), "utf-8")
    return folder


def save(folder: Path, pages: dict[str, str]) -> Path:
    """Each name begins with its host."""
    for name, html in pages.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(html, "utf-8")
    return folder


def filings(store, tree: str | None = None) -> dict[str, str]:
    """The topic of each page, by its URL without the scheme."""
    rows = (row for row in store.view("topics") if tree in (None, row["tree"]))
    return {row["url"].partition("//")[2]: row["topic"] for row in rows}
