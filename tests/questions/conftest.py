from datetime import date
from pathlib import Path

import pytest

import getess
from getess.questions.answer import Asker
from getess.store.embedded import EmbeddedStore
from getess.web.service import Service
from tests.served import examples_store

MONDAY = date(2024, 7, 1)


def lodging(name, address, *lines):
    paragraphs = "".join(f"<p>{line}</p>" for line in (*lines, f"{name}<br>{address}<br>Tel. 030 23125-700"))
    return {"index.html": f"<title>{name}</title><h1>{name}</h1>{paragraphs}"}


def firm(name, address, director):
    notice = f"<p>{name}<br>{address}</p><p>Telefon: 030 23125-800</p><p>Geschäftsführer: {director}</p>"
    return {"impressum.html": f"<title>Impressum</title><h1>Impressum</h1>{notice}"}


def programme(name, address, *events):
    cards = "".join(f"<div><p>{when}</p><h3>{title}</h3><p>{price}</p></div>" for when, title, price in events)
    return {
        "programm.html": f"<title>Programm</title><h1>Programm</h1>{cards}",
        **firm(f"{name} GmbH", address, "Otto Ohnesorg"),
    }


SITES = {
    "moewe.example": lodging(
        "Hotel Lachmöwe",
        "Am Steg 1<br>18055 Rostock",
        "Unser 4-Sterne-Hotel hat eine Sauna und WLAN.",
        "Einzelzimmer 79 € pro Nacht",
        "Doppelzimmer 119 € pro Nacht",
    ),
    "kormoran.example": lodging(
        "Hotel Kormoran",
        "Am Deich 2<br>18119 Rostock",
        "Unser 5-Sterne-Hotel hat eine Sauna, ein Schwimmbad und WLAN.",
        "Doppelzimmer 180 € pro Nacht",
    ),
    "spatz.example": lodging(
        "Hotel Spatzennest",
        "Kiesweg 3<br>60311 Frankfurt am Main",
        "Unser 3-Sterne-Hotel hat WLAN. Hunde sind willkommen.",
        "Doppelzimmer 85 € pro Nacht",
    ),
    "duene.example": lodging(
        "Ferienhaus Wanderdüne",
        "Sandweg 4<br>18055 Rostock",
        "Unser Ferienhaus für 6 Personen hat eine Sauna.",
        "Preis: 95 € pro Woche, zzgl. Endreinigung",
    ),
    "beispiel.example": firm("Beispiel GmbH", "Musterweg 5<br>80331 München", "Jörg Müßiggang"),
    "beispielbau.example": firm("Beispiel Bau GmbH", "Musterweg 6<br>50667 Köln", "Jörg Müßiggang, Ute Beispiel"),
    "speck.example": firm("Tirol Speck GmbH", "Rauchweg 2<br>28195 Bremen", "Sepp Selcher"),
    "hallraum.example": programme(
        "Hallraum",
        "Tonweg 7<br>10115 Berlin",
        ("Do, 04.07.2024, 20:00 Uhr", "Die Vortagsbrötchen", "Eintritt: 18 €"),
        ("Sa, 06.07.2024, 21:00 Uhr", "Kupferkehlchen", "Eintritt: 22 €, ermäßigt 9 €"),
        ("So, 07.07.2024, 16:00 Uhr", "Lesung: Vom Flunkern", "Eintritt frei"),
        ("Sa, 13.07.2024, 20:00 Uhr", "Sag &quot;Nein&quot; \\u0022 } #", "Eintritt: 30 €"),
        ("28.06.2024 bis 02.07.2024", "Ausstellung Luftschlösser", "Eintritt: 5 €"),
        ("Fr, 14.06.2024, 20:00 Uhr", "Schnee von gestern", "Eintritt: 11 €"),
    ),
}


def _asker(store):
    """Its queries run in the server's pool, which saves starting a process for each."""
    service = Service(EmbeddedStore(Path(store)))
    yield Asker(service.snapshot(), service.knowledge(), MONDAY)
    service.close()


@pytest.fixture(scope="session")
def coast_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coast")
    for host, pages in SITES.items():
        (folder / "sites" / host).mkdir(parents=True)
        for name, html in pages.items():
            (folder / "sites" / host / name).write_text(f'<html lang="de"><meta charset="utf-8">{html}', "utf-8")
    getess.Store(folder / "kb", create=True).extract(folder / "sites", as_of=MONDAY)
    return folder / "kb"


@pytest.fixture(scope="session")
def coast(coast_store):
    yield from _asker(coast_store)


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    yield from _asker(examples_store(tmp_path_factory))
