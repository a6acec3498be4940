import pytest

SHOWS = [
    ("Fr 10.05.", "20:00", "Nachtfalter"),
    ("Sa 11.05.", "21:00", "Blechdosen"),
    ("Fr 17.05.", "19:30", "Tiefgang"),
]
FOUND = [
    ("2024-05-10", "20:00", "Nachtfalter"),
    ("2024-05-11", "21:00", "Blechdosen"),
    ("2024-05-17", "19:30", "Tiefgang"),
]
LAYOUTS = {
    "a row each": ("<table>{}</table>", "<tr><td>{0}<td>{1}<td>{2}"),
    "two rows each": ("<table>{}</table>", "<tr><td>{0}<td>{1}<tr><td colspan=2><b>{2}</b>"),
    "all in one row": ("<table><tr>{}</table>", "<td><b>{2}</b><br>{0}<br>{1} Uhr"),
    "cards": ("{}", "<div><h3>{2}</h3><p>{0}</p><p>{1} Uhr</p><a href='/kasse'>Tickets kaufen</a></div>"),
    "siblings after the date": ("{}", "<p>{0}</p><h3>{2}</h3><p>Beginn {1}</p>"),
    "siblings before the date": ("{}", "<h3>{2}</h3><p>{0}</p><p>Beginn {1}</p>"),
    "a definition list": ("<dl>{}</dl>", "<dt>{0} {1} Uhr<dd>{2}"),
    "line breaks": ("<p>{}</p>", "{0} {1} Uhr {2}<br>"),
    "double line breaks": ("<div>{}</div>", "<b>{2}</b><br>{0}<br>{1} Uhr<br><br>"),
    "one line": ("<p>{}</p>", "{0} {1} Uhr {2} | "),
    "unclosed tags": ("{}", "<div class=gig><p>{0} {1} Uhr</p><h3>{2}</h3>"),
    "spans": ("<ul>{}</ul>", "<li><span class=a>{0}</span> <span class=b>{2}</span> <span class=c>{1}</span>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_records_are_found_in_any_layout(events, layout):
    frame, record = LAYOUTS[layout]
    assert events(frame.format("".join(record.format(*show) for show in SHOWS))) == FOUND


def test_a_page_may_have_several_regions(events):
    assert events("""<table><tr><td>Fr 10.05.<td>20:00<td>Nachtfalter<tr><td>Sa 11.05.<td>21:00<td>Blechdosen</table>
        <h2>Vorschau</h2><ul><li>Fr 17.05. 19:30 Uhr Tiefgang<li>Sa 18.05. 18 Uhr Seegras</ul>""") == [
        *FOUND,
        ("2024-05-18", "18:00", "Seegras"),
    ]


def test_prose_needs_no_element_for_each_record(events):
    assert events("""<p>Wir laden am Samstag, 11. Mai um 19 Uhr zu unserem Frühlingskonzert ein. Danach feiern wir am
        Sonntag, 16. Juni ab 14 Uhr wieder unser Sommerfest mit allen Freunden.</p>""") == [
        ("2024-05-11", "19:00", "Frühlingskonzert"),
        ("2024-06-16", "14:00", "Sommerfest"),
    ]


def test_a_columns_header_says_what_its_cells_are(events):
    table = """<table><tr><th>Datum<th>Einlass<th>Beginn<th>Sparte<th>Titel
        <tr><td>10.05.2024<td>19:00<td>20:00<td>Klangkunst<td>Nachtfalter
        <tr><td>11.05.2024<td>20:00<td>21:00<td>Wortkunst<td>Blechdosen</table>"""
    assert events(table, "doors", "time", "genres", "title") == [
        ("19:00", "20:00", ["Klangkunst"], "Nachtfalter"),
        ("20:00", "21:00", ["Wortkunst"], "Blechdosen"),
    ]


def test_what_is_clear_in_most_records_settles_the_rest(events):
    table = """<table><tr><td>10.05.2024<td>Jazz<td>Nachtfalter<tr><td>11.05.2024<td>Punk<td>Blechdosen
        <tr><td>17.05.2024<td>Schrammelei<td>Sonntagsgarten<tr><td>18.05.2024<td>Folk<td>Seegras</table>"""
    assert events(table, "genres", "title", "venue")[2] == (["Schrammelei"], "Sonntagsgarten", "Flunkerwerk")


def test_a_list_that_only_its_place_explains_keeps_all_its_items(events):
    table = """<table><tr><td>10.05.2024<td>Jazz<td>Nachtfalter<tr><td>11.05.2024<td>Punk<td>Blechdosen
        <tr><td>17.05.2024<td>Gstanzl, Jodler<td>Seegras</table>"""
    assert events(table, "genres")[2] == (["Gstanzl", "Jodler"],)


def test_an_extra_line_above_a_title_does_not_shift_the_fields_below_it(events):
    card = "<div><b>1{}.05.2024</b>{}<h2>{}</h2><p>{}</p><p>Alle sind willkommen</p></div>"
    html = card.format(0, "<p>Nordlicht präsentiert:</p>", "Nachtfalter", "Punk")
    html += card.format(1, "", "Tiefgang", "Jazz") + card.format(2, "", "Seegras", "Folk")
    assert events(html, "genres") == [(["Punk"],), (["Jazz"],), (["Folk"],)]


def test_a_calendar_has_its_events_in_the_cells_of_their_days(events):
    assert (
        events("""<h2>Mai 2024</h2><table><tr><th>Do<th>Fr<th>Sa
        <tr><td>9<td>10<br>20:00 Nachtfalter<td>11<br>21:00 Blechdosen
        <tr><td>16<td>17<br>19:30 Tiefgang<td>18</table>""")
        == FOUND
    )


def test_a_calendar_may_have_its_events_in_the_row_below_their_days(events):
    assert (
        events("""<h2>Mai 2024</h2><table><tr><th>Do<th>Fr<th>Sa
        <tr><td>9<td>10<td>11<tr><td><td>20:00 Nachtfalter<td>21:00 Blechdosen
        <tr><td>16<td>17<td>18<tr><td><td>19:30 Tiefgang<td></table>""")
        == FOUND
    )


def test_a_class_name_says_what_an_element_holds(show):
    html = '<p class="event__doorTime">19:00</p><p class="event__begin">20:00</p><p class="genre">Klangkunst</p>'
    assert show(html, "doors", "time", "genres") == ("19:00", "20:00", ["Klangkunst"])


CARDS = [
    "<li><p>{days}</p><h3>{title}</h3><p>{price} €</p></li>",
    "<li><h3>{title}</h3><p>{days}</p><p>{price} €</p></li>",
]


@pytest.mark.parametrize("layout", CARDS)
@pytest.mark.parametrize("joint", ["<br>", "</p><p>", " ausverkauft<br>"])
@pytest.mark.parametrize("others", [["Seegras", "Nachtfalter"], ["Anton", "Berta", "Dora", "Emil", "Frida", "Gustav"]])
def test_a_card_with_two_dates_among_cards_with_one(events, layout, joint, others):
    cards = [layout.format(days=f"1{n}.05.2024 20 Uhr", title=title, price=10 + n) for n, title in enumerate(others)]
    cards.append(layout.format(days=f"17.06.2024 15 Uhr{joint}18.06.2024 20 Uhr", title="Trio Nord", price=9))
    assert events(f"<ul>{''.join(cards)}</ul>", "date", "time", "title", "price") == [
        *((f"2024-05-1{n}", "20:00", title, 10 + n) for n, title in enumerate(others)),
        ("2024-06-17", "15:00", "Trio Nord", 9),
        ("2024-06-18", "20:00", "Trio Nord", 9),
    ]


def test_rows_that_share_a_date_and_have_bare_values_under_headers(events):
    html = """<table><tr><th>Datum<th>Anlass<th>Einlass<th>Beginn<th>Eintritt
        <tr><td>Fr, 10.05.24<td>Nachtfalter<td>19.00<td>20.15<td>24.–/18.–
        <tr><td rowspan=2>So, 12.05.24<td>Puppentheater<td>10.30<td>11.00<td>6
        <tr><td>Maisingen<td>17.00<td>17.30<td>Spende
        <tr><td>Fr, 17.05.24<td>Seegras<td>19.00<td>20.15<td>12 €</table>"""
    assert events(html, "date", "doors", "time", "title", "price") == [
        ("2024-05-10", "19:00", "20:15", "Nachtfalter", 24),
        ("2024-05-12", "10:30", "11:00", "Puppentheater", 6),
        ("2024-05-12", "17:00", "17:30", "Maisingen", None),
        ("2024-05-17", "19:00", "20:15", "Seegras", 12),
    ]


@pytest.mark.parametrize("gap", [" ", "<br>"])
def test_a_week_grid_of_titles_and_times(events, gap):
    html = f"""<table><tr><th>Film<th>Do{gap}02.05.<th>Fr{gap}03.05.<th>Sa{gap}04.05.
        <tr><td>Das leise Meer<td>20:00<td>-<td>17:30{gap}20:30
        <tr><td>Ottos Reise<td><td>15:00<td>11:00</table>"""
    assert events(html) == [
        ("2024-05-02", "20:00", "Das leise Meer"),
        ("2024-05-03", "15:00", "Ottos Reise"),
        ("2024-05-04", "11:00", "Ottos Reise"),
        ("2024-05-04", "17:30", "Das leise Meer"),
        ("2024-05-04", "20:30", "Das leise Meer"),
    ]


def test_cards_are_one_list_although_only_some_are_in_a_box(events):
    cards = [
        f"<div class=gig><h3>Trio {name}</h3><p>{day}.05.2024</p><p>20:00 Uhr</p></div>"
        for day, name in enumerate("ABCDEF", 10)
    ]
    html = "".join(f"<section class=frame>{card}</section>" if n % 2 else card for n, card in enumerate(cards))
    assert [title for _, _, title in events(html)] == [f"Trio {name}" for name in "ABCDEF"]
