"""Stores that are written directly, without reading any HTML."""

from datetime import UTC, datetime, timedelta

import getess
from getess.abstracts.model import Filing, PageSummary, Site
from getess.gather.page import Page
from getess.gather.urls import site_of
from getess.store.embedded import SiteUpdate
from getess.store.topics.rdf import tree_quads
from getess.topics.tree import Topic, Tree

FETCHED = datetime(2024, 5, 1, tzinfo=UTC)
TREES = {"Handwerk": ["Bau", "Bau/Dach", "Bau/Holz", "Essen"], "Wege": ["Lehre", "Geld"]}


def page(url, text, title="", *, language="de", day=0, links=(), html=None, topics=None, **more):
    """`topics` gives a path and a confidence for each tree."""
    url, when = url if "://" in url else f"https://{url}", FETCHED + timedelta(day)
    filings = tuple(Filing(tree, *filing) for tree, filing in (topics or {}).items())
    links = tuple(f"https://{link}" for link in links)
    summary = PageSummary(url, when, title, language, f"{title}\n{text}", (), (), "sub", links, topics=filings, **more)
    return summary, Page(site_of(url), url, (html or f"<p>{text}").encode(), when, "text/html; charset=utf-8")


def write(store, *pages):
    names = dict.fromkeys(raw.site for _, raw in pages)
    sites = {name: zip(*(pair for pair in pages if pair[1].site == name), strict=True) for name in names}
    store._store.write([SiteUpdate(Site(name, read, (), ()), raw) for name, (read, raw) in sites.items()], [])
    return store


def stored(*pages, path=None, trees=None):
    store = write(getess.Store(path, create=True), *pages)
    for name, paths in (trees or {}).items():
        quads = list(tree_quads(Tree(name, tuple(Topic(each, each.rpartition("/")[2]) for each in paths))))
        store._store.amend(lambda database, quads=quads: database.extend(quads) or {})
    return store


def found(store, words="", **options):
    return [hit.url.removeprefix("https://") for hit in store.search(words, **options).hits]


def crafts(path=None):
    def filed(craft, way=("OTHERS", 0.9)):
        return {"Handwerk": craft, "Wege": way}

    roofs = "Ziegel Schiefer Dachrinne Sparren Gaube"
    return stored(
        page(
            "dach.example/",
            f"Der Meister deckt Ihr Haus: {roofs}.",
            "Dächer",
            links=["dach.example/lehre"],
            topics=filed(("Bau/Dach", 0.7)),
            authority=0.2,
            html="<form action=/suche><input type=search name=q placeholder='Im Lexikon suchen'></form>",
        ),
        page(
            "dach.example/lehre",
            f"Beim Meister lernst du: {roofs}.",
            "Lehre als Dachdecker",
            day=3,
            links=["dach.example/kontakt"],
            topics=filed(("Bau/Dach", 0.6), ("Lehre", 0.95)),
        ),
        page("dach.example/kontakt", "Rufen Sie an.", "Kontakt", day=1, topics=filed(("OTHERS", 0.99))),
        page(
            "holz.example/",
            "Ein Meister baut Treppen für Ihr Haus. <img src=x onerror=alert(1)> 🪚 Meister",
            "Tischlerei",
            day=2,
            topics=filed(("Bau/Holz", 0.9)),
            authority=0.5,
        ),
        page(
            "brot.example/",
            "Brot vom Meister, jeden Morgen frisch aus dem Ofen in unser Haus am Markt und in alle Läden der Stadt.",
            "Bäckerei",
            day=-1,
            topics=filed(("Essen", 0.8)),
            authority=1.0,
        ),
        path=path,
        trees=TREES,
    )
