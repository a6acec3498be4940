import pytest

OWN_LINES = "Tel. 030 23125100<br>E-Mail: post@beispiel.example"
OWN = {"phone": ["+493023125100"], "email": ["post@beispiel.example"]}
PARTIES = [
    ("Webdesign", "Pixelfee GmbH"),
    ("Konzeption und Umsetzung", "Pixelfee GmbH"),
    ("Hosting", "Wolkenspeicher AG"),
    ("Zuständige Kammer", "Handwerkskammer Fabelland"),
    ("Aufsichtsbehörde", "Landesamt für Fabelwesen"),
    ("Berufshaftpflichtversicherung", "Schirm Versicherung AG"),
    ("Verbraucherschlichtungsstelle", "Zentrum für Einigung e.V."),
    ("Datenschutzbeauftragter", "Peter Schwindel"),
    ("Bildnachweis", "Fotostudio Linse GmbH"),
]
THEIRS = ["Deichstraße 8", "20095 Hamburg", "Tel. 040 66969100", "Fax 040 66969101", "info@fremd.example"]
LAYOUTS = {
    "under a heading": "<p>{own}</p><h2>{label}</h2><p>{name}<br>{lines}</p>",
    "next paragraph": "<p>{own}</p><p>{label}:<br>{name}<br>{lines}</p>",
    "same paragraph": "<p>{own}<br>{label}: {name}<br>{lines}</p>",
    "same line": "<p>{own} | {label}: {name}, {line}</p>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("label", "name"), PARTIES, ids=[label for label, _ in PARTIES])
def test_a_third_party_is_kept_out_and_own_lines_above_it_stay(facts, layout, label, name):
    html = LAYOUTS[layout].format(
        own=OWN_LINES, label=label, name=name, lines="<br>".join(THEIRS), line=", ".join(THEIRS)
    )
    assert facts(html) == OWN


@pytest.mark.parametrize(
    "sentence",
    [
        "Diese Website wurde erstellt von der Pixelfee GmbH, {}.",
        "Diese Seite wird gehostet bei der Wolkenspeicher AG, {}.",
        "Wir sind Mitglied der Industrie- und Handelskammer Fabelland, {}.",
        "Es besteht eine Berufshaftpflichtversicherung bei der Schirm Versicherung AG, {}.",
        "Zuständig ist die Universalschlichtungsstelle des Zentrums für Einigung e.V., {}.",
        "Unseren Datenschutzbeauftragten erreichen Sie unter {}.",
    ],
)
def test_a_third_party_in_a_sentence_is_kept_out(facts, sentence):
    assert facts(f"<p>{OWN_LINES}</p><p>{sentence.format(', '.join(THEIRS))}</p>") == OWN


def test_a_web_designers_people_and_numbers_are_not_the_operators(facts):
    html = """<h2>Webdesign</h2><p>Pixelfee GmbH<br>Deichstraße 8<br>20095 Hamburg<br>
        Geschäftsführer: Peter Schwindel<br>Amtsgericht Hamburg HRB 54321<br>USt-IdNr. DE136695976</p>"""
    assert facts(html) == {}


def test_a_web_designer_above_the_operator_is_not_the_operator(facts):
    designer = f"<h2>Webdesign</h2><p>Pixelfee GmbH<br>{'<br>'.join(THEIRS)}</p>"
    own = f"<h2>Herausgeber</h2><p>Flunkerwerk GmbH<br>Uferweg 3<br>10115 Berlin<br>{OWN_LINES}</p>"
    assert facts(designer + own, seat="") == OWN


def test_own_numbers_after_a_third_party_stay(facts):
    html = (
        "<p>Zuständige Kammer: Handwerkskammer Fabelland, Deichstraße 8, 20095 Hamburg</p><p>USt-IdNr. DE123456788</p>"
    )
    assert facts(html) == {"vat_id": "DE123456788", "vat_id_valid": True}


@pytest.mark.parametrize("path", ["datenschutz.html", None])
def test_services_in_a_privacy_notice_are_kept_out(facts, path):
    privacy = f"""<h1>Datenschutzerklärung</h1><h2>Google Analytics</h2>
        <p>Anbieter ist die Google Ireland Limited, Gordon House, Barrow Street, Dublin 4, Irland.</p>
        <h2>Newsletter</h2><p>Wir nutzen den Dienst der Brieftaube GmbH, {", ".join(THEIRS)}.</p>"""
    own = f"<p>{OWN_LINES}</p>"
    assert (facts(own, pages={path: privacy}) if path else facts(own + privacy)) == OWN
