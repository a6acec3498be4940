import json

import pytest

from getess import GetessError
from tests.review.sites import CLUB, CONCERT, HOTEL, LODGING, OPERATOR, PARTY, ROOM, Base, club

WRITTEN = f"""\
getess corrections 1

site {CLUB}

thing event/2024-07-06-tatzelwurm-trio schema:Event
  key schema:name "Tatzelwurm Trio"
  key schema:startDate "2024-07-06"
  hint event:startTime "20:30"
  correct schema:startDate "2024-07-06" -> "2024-07-07"
  part offer/24-eur schema:Offer
    key schema:price "24"
    key schema:priceCurrency "EUR"
    confirm schema:price "24"

site {HOTEL}

thing lodging-business/main schema:Hotel
  key schema:name "Hotel Möwe"
  reject schema:amenityFeature lodging:Sauna

thing operator/main company:Company
  add schema:faxNumber "+493023125109"
"""


def statements(text):
    return [line for line in text.splitlines() if not line.startswith(("#", "  sign"))]


def imported(base, content, **options):
    (path := base.folder.parent / "corrections.txt").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return base.store.import_corrections(path, **options)


def test_the_file_can_be_read_by_a_person(base):
    base.correct(OPERATOR, "add", "faxNumber", new="030 23125109")
    base.correct(f"{CONCERT}/offer/24-eur", "confirm", "price")
    base.correct(CONCERT, "correct", "startDate", new="7.7.2024")
    base.correct(LODGING, "reject", "amenityFeature", "sauna")
    assert statements(base.text()) == statements(WRITTEN)


def test_a_store_built_anew_gets_the_same_facts_and_a_second_import_changes_nothing(base, tmp_path):
    base.correct(OPERATOR, "correct", "address", new="Am Ufer 1, 01067 Dresden")
    base.correct(base.part(OPERATOR, "address"), "add", "addressCountry", new="Deutschland")
    base.correct(OPERATOR, "add", "owner", new="Dr. Max Mustermann")
    base.correct(OPERATOR, "confirm", "managingDirector")
    base.correct(OPERATOR, "correct", "name", new='Zur "Möwe" # 1 \\ 2')
    base.correct(LODGING, "correct", "rdf:type", new="Pension")
    base.correct(base.part(ROOM, "rate"), "correct", "price", new="89,50")
    base.correct(CONCERT, "correct", "offers", "16 EUR, reduced", "18")
    base.correct(CONCERT, "correct", "event:startTime", new="8pm")
    base.correct(CONCERT, "add", "eventStatus", new="abgesagt")
    base.correct(PARTY, "reject")
    anew = Base(tmp_path / "anew", sites=[HOTEL])
    assert imported(anew, base.text()).added == 11
    assert anew.statuses().count("lost") == 4
    anew.read(CLUB, club())
    snapshot = anew.store._store.snapshot()
    assert (again := imported(anew, base.text())).unchanged == 11
    assert (again.added, again.removed, anew.store._store.snapshot()) == (0, 0, snapshot)
    assert anew.text() == base.text()
    assert anew.values(CONCERT, "offers") == ["18 EUR, reduced", "24 EUR"]
    assert anew.quads() == base.quads()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_be_saved_in_any_usual_way_and_written_by_hand(base, encoding):
    text = "# Meine\n\ngetess corrections 1\nsite https://www.moewe.example/\nthing operator/main Company\n"
    text += '\tAdd owner "Jürgen Müller"  # laut Anruf\nadd faxNumber 030/23125109\n'
    imported(base, text.replace("\n", "\r\n").encode(encoding))
    assert base.values(OPERATOR, "owner") + base.values(OPERATOR, "faxNumber") == ["Jürgen Müller", "+493023125109"]
    assert imported(base, text).unchanged == 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('corect name "a" -> "b"', 'corrections.txt:23: "corect" means nothing here. Did you mean "correct"'),
        ('correct name "a" "b"', ':23: Write this line as: correct PROPERTY "old" -> "new"'),
        ('add name "a\nadd name „b“', r":23: A value stands between .*\n.*:24: A value stands between"),
        (
            'add telephone "bald"\nadd telefone "1"',
            r':23: "bald" cannot be read .*\n.*:24: .* Did you mean "telephone"',
        ),
        ('add name "a"\nadd name "b"', ":24: This contradicts line 23"),
        ('reject faxNumber "+493023125109"', ":23: This contradicts line 22"),
        ("thing shop/main shop:Shop\nreject thing", ":24: None of the domains has the class shop:Shop"),
        ("site a.example\nreject thing", ":24: Put a line above this one: thing PATH CLASS"),
        ('reject name "\\u001b[0m"', ":23: This line has an empty value, or a control character"),
        ("getess corrections 2", ":23: This getess reads version 1"),
    ],
)
def test_a_mistake_names_its_line_and_nothing_is_imported(base, lines, message):
    with pytest.raises(GetessError, match=message):
        imported(base, WRITTEN + lines)
    assert base.store.corrections() == []


def test_the_file_wins_over_the_store_and_replace_removes_what_it_lacks(base):
    base.correct(CONCERT, "correct", "startDate", new="8.7.2024")
    base.correct(PARTY, "reject")
    imported(base, WRITTEN)
    assert base.values(CONCERT, "startDate") == ["2024-07-07"]
    assert imported(base, WRITTEN, replace=True).removed == 1
    assert PARTY in base.things(CONCERT)


def test_lines_that_the_store_may_not_hold_are_left_out(base):
    base.store.forget(CLUB)
    base.store.hold(exclude=["faxNumber"])
    done = imported(base, WRITTEN)
    assert (done.added, [line.split(":")[1] for line in done.left_out]) == (1, ["9", "13", "22"])
    assert CLUB not in base.text()


def test_the_commands_decide_list_export_and_evaluate_what_was_read(on_disk, command, tmp_path):
    def run(*arguments):
        done = command(*arguments, "--store", on_disk.path)
        assert done.status == 0, done.err
        return done

    [doubt] = run("review", "--kind", "suggested", "--limit", 1, "--format", "jsonl").rows()
    assert f'= "{doubt["value"]}"' in run("review").out
    run("corrections", "confirm", doubt["thing"], doubt["property"], doubt["value"])
    run("corrections", "confirm", OPERATOR, "email")
    run("corrections", "correct", OPERATOR, "telephone", "030 23125101")
    run("corrections", "reject", LODGING, "amenityFeature", "Sauna")
    run("corrections", "undo", run("corrections", "add", LODGING, "amenityFeature", "WLAN").out.strip())
    run("corrections", "reject", CONCERT)
    assert len(run("corrections", "list", "--site", HOTEL, "--format", "jsonl").rows()) == 3
    (tmp_path / "mine.txt").write_text(run("corrections", "export").out, "utf-8")
    assert run("corrections", "import", "mine.txt").err == ["Added 0 corrections, removed 0, and left 5 unchanged."]

    score = json.loads(run("evaluate", "mine.txt", "--format", "json").out)["views"]["corrections"]
    assert [(error["outcome"], error["column"], error["expected"], error["found"]) for error in score["errors"]] == [
        ("spurious", None, None, None),
        ("missing", "performer", doubt["value"], None),
        ("spurious", "amenityFeature", None, "Sauna"),
        ("wrong", "telephone", "+493023125101", "+493023125100"),
    ]
    assert (score["overall"]["right"], score["overall"]["f1"]) == (1, pytest.approx(1 / 3))

    (tmp_path / "companies.jsonl").write_text(json.dumps({"site": HOTEL, "phone": ["+493023125101"]}))
    assert '"+493023125100" instead of "+493023125101"' in run("evaluate", "companies.jsonl").out


def test_evaluate_reads_sources_and_passes_over_sites_without_pages(command, tmp_path):
    Base(tmp_path, sites=[HOTEL])
    (tmp_path / "corrections.txt").write_text(WRITTEN, "utf-8")
    done = command("evaluate", "corrections.txt", HOTEL, "--base-url", f"https://{HOTEL}/", "--require", "0.5")
    assert done.status == 3
    assert 'missing faxNumber: "+493023125109"' in done.out
    assert f'There are no pages of the site "{CLUB}", so its corrections are not scored.' in done.err
