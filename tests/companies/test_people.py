import pytest

ANNA, JONAS, PETRA = "Anna Flunker", "Jonas Fabel", "Petra Schwindel"


@pytest.mark.parametrize(
    ("label", "roles"),
    [
        ("Geschäftsführerin", ["managing_director"]),
        ("Managing Director", ["managing_director"]),
        ("Inhaberin", ["owner"]),
        ("Vorstand", ["board"]),
        ("1. Vorsitzende", ["board", "chair"]),
        ("Obfrau", ["board", "chair"]),
        ("Stellvertretende Vorsitzende", ["board"]),
        ("Vorsitzende des Aufsichtsrats", ["supervisory_chair"]),
        ("Verantwortlich für den Inhalt nach § 18 Abs. 2 MStV", ["responsible"]),
        ("Inhaltlich Verantwortliche gemäß § 55 Abs. 2 RStV", ["responsible"]),
        ("V.i.S.d.P.", ["responsible"]),
        ("Vertreten durch", ["representative"]),
        ("Ansprechpartnerin", ["contact_person"]),
        ("Ehemalige Geschäftsführerin", []),
        ("Kontoinhaberin", []),
    ],
)
def test_a_label_gives_its_role(facts, label, roles):
    assert facts(f"<p>{label}: {ANNA}</p>") == {role: [ANNA] for role in roles}


@pytest.mark.parametrize(
    "people",
    [
        f"{ANNA}, {JONAS} und {PETRA}",
        f"{ANNA} / {JONAS} / {PETRA}",
        f"Dr. {ANNA}; Dipl.-Ing. (FH) {JONAS} &amp; Frau {PETRA}",
        f"<br>{ANNA}<br>{JONAS}<br>{PETRA}",
        f"<ul><li>{ANNA}<li>{JONAS}<li>{PETRA}</ul>",
    ],
)
def test_several_people_share_a_role(facts, people):
    assert facts(f"<div>Geschäftsführer: {people}</div>") == {"managing_director": [ANNA, JONAS, PETRA]}


def test_a_couple_shares_its_family_name(facts):
    assert facts("<p>Inhaber: Anna und Jonas Fabel</p>") == {"owner": ["Anna Fabel", JONAS]}


@pytest.mark.parametrize("title", ["Dr.", "Prof. Dr. med.", "Dipl.-Ing. (FH)", "Mag."])
def test_a_title_is_kept_apart_from_the_name(notice, title):
    site = notice(f"<p>Geschäftsführerin: Frau {title} {ANNA}</p>")
    query = "SELECT ?name ?title { [] a schema:Person ; schema:name ?name ; schema:honorificPrefix ?title }"
    assert site.query(query) == [{"name": ANNA, "title": title}]


def test_one_person_in_two_roles_is_one_node(notice):
    site = notice(f"<p>Geschäftsführerin: Dr. {ANNA}</p><p>Inhaltlich verantwortlich: {ANNA}</p>")
    people = site.column("SELECT ?person { ?person a schema:Person }")
    assert len(people) == 1
    assert site.column("SELECT ?p { [] company:managingDirector ?p ; company:responsible ?p }") == people


def test_two_labels_share_one_person(facts):
    html = f"<p>Inhaberin und inhaltlich verantwortlich: {ANNA}</p>"
    assert facts(html) == {"owner": [ANNA], "responsible": [ANNA]}


@pytest.mark.parametrize(
    "card", ["<div><h3>{}</h3><p>{}</p></div>", "<p><b>{}</b><br>{}</p>", "<div><div>{}</div><div>{}</div></div>"]
)
def test_a_caption_belongs_to_the_name_above_it(facts, card):
    team = card.format(ANNA, "Geschäftsführerin") + card.format(JONAS, "Buchhaltung") + card.format(PETRA, "Inhaberin")
    pages = {"ueber-uns.html": f"<h1>Über uns</h1>{team}"}
    assert facts("", pages=pages) == {"managing_director": [ANNA], "owner": [PETRA]}


@pytest.mark.parametrize(
    "people", [f"{JONAS} (Vorsitzender), {ANNA}, {PETRA}", f"{ANNA}, {JONAS} (Vorsitzender), {PETRA} (stellv. Vors.)"]
)
def test_the_chair_is_marked_in_brackets(facts, people):
    assert facts(f"<p>Vorstand: {people}</p>") == {"board": [ANNA, JONAS, PETRA], "chair": [JONAS]}


def test_everyone_under_the_heading_is_on_the_board(facts):
    html = f"""<h2>Vorstand</h2><p>{ANNA}, Finanzen</p><p>Technik: {JONAS}</p>
        <h2>Werkstatt</h2><p>{PETRA}</p>"""
    assert facts(html) == {"board": [ANNA, JONAS]}


@pytest.mark.parametrize(
    "html",
    [
        f"<p>Vorstand: {ANNA}<br>Aufsichtsrat: {JONAS} (Vorsitzender), {PETRA}</p>",
        f"<p>Vorstand: {ANNA}, Vorsitzender des Aufsichtsrats: {JONAS}</p>",
        f"<h2>Vorstand</h2><p>{ANNA}</p><h2>Aufsichtsrat</h2><p>Vorsitzender: {JONAS}</p><p>{PETRA}</p>",
    ],
)
def test_the_supervisory_board_is_not_the_board(facts, html):
    assert facts(html) == {"board": [ANNA], "supervisory_chair": [JONAS]}


@pytest.mark.parametrize(
    "html",
    [
        f"<p>Vertreten durch die Geschäftsführerin {ANNA}</p>",
        f"<p>Vertreten durch:<br>{ANNA} (Geschäftsführerin)</p>",
        f"<p>Vertreten durch: {ANNA}</p><p>Geschäftsführerin: {ANNA}</p>",
        f"<p>Vertretungsberechtigte Geschäftsführerin: {ANNA}</p>",
    ],
)
def test_a_bare_representative_yields_to_a_named_role(facts, html):
    assert facts(html) == {"managing_director": [ANNA]}


@pytest.mark.parametrize(
    "html",
    [
        f"<blockquote><p>Tolle Treppe!</p><cite>{JONAS}, Geschäftsführer</cite></blockquote>",
        f"<h2>Das sagen unsere Kunden</h2><p>Tolle Treppe!</p><p>{JONAS}, Geschäftsführer</p>",
        f"<p>„Eine tolle Treppe, gerne wieder.“</p><p>{JONAS}, Geschäftsführer der Wolkenbau GmbH</p>",
        f"""<h2>Aktuelles</h2><article><h3>Richtfest am Hafen</h3><p>Am Montag feierte die Wolkenbau GmbH Richtfest.
        Geschäftsführer {JONAS} dankte allen Handwerkern, und auch die Vorsitzende {PETRA} war gekommen.</p>
        </article>""",
    ],
    ids=["blockquote", "under a heading", "quotation marks", "news story"],
)
def test_a_testimonial_or_news_story_gives_no_role(facts, html):
    assert facts("", pages={"index.html": f"<title>Flunkerwerk</title><p>Wir bauen Treppen.</p>{html}"}) == {}


def test_a_name_that_begins_with_a_dangling_hyphen_costs_no_other_fact(notice):
    assert notice("<p>Inhaber: A.B.- Muster</p>").one("companies", "city") == {"city": "Berlin"}
