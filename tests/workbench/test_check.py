import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SOUND = """@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:Hire a owl:Class ; gx:occurs gx:OncePerSite ; gx:threshold 1 ; gx:cue [ gx:words "Bootsverleih"@de ] .
:deposit rdfs:domain :Hire ; gx:indicator "Pfand"@de ; gx:grammar "money" .
"""
NEXT_LINE = 4
RECORDS = ':Boat gx:occurs gx:AsRecords ; gx:threshold 1 ; gx:cue [ gx:words "Boot"@de ] .'


@pytest.fixture
def check(command, domain):
    def run(turtle="", toml=None, *options):
        done = command(
            "ontology", "check", domain(SOUND + turtle, toml), "--format", "jsonl", *(options or ["--no-reasoner"])
        )
        assert done.status == any(finding["severity"] == "error" for finding in done.rows())
        return done.rows()

    return run


def test_a_sound_domain_has_no_findings(check):
    assert check() == []


def test_the_built_in_domains_have_no_findings(command):
    run = command("ontology", "check", "--strict")
    assert (run.status, [line for line in run.out.splitlines() if "Java" not in line]) == (0, [])


@pytest.mark.parametrize(
    ("turtle", "kind", "message", "remedy"),
    [
        (':a rdfs:label "x" :b :c .', "syntax", "not valid Turtle", 'missing "."'),
        ("boats:a a owl:Class .", "syntax", "not bound", "@prefix boats:"),
        (':deposit gx:indikator "Kaution"@de .', "unknown", "gx:indikator is no annotation", '"indicator"'),
        (':fee rdfs:domain :Hire ; gx:indicator "Miete" ; gx:grammar "mony" .', "unknown", '"mony"', '"money"'),
        (":Club rdfs:subclassOf :Hire .", "unknown", "rdfs:subclassOf is no term", '"subClassOf"'),
        (':deposit :indicator "Kaution"@de .', "unknown", "not in getess's namespace", "gx:indicator"),
        (":deposit gx:excludedBy gx:Absend .", "unknown", "gx:Absend", '"Absent"'),
        (":deposit owl:inverseOf :other .", "ignored", "owl:inverseOf on :deposit is ignored", "SPARQL"),
        ("<> owl:imports <https://beispiel.example/far> .", "ignored", "import", "fetches nothing"),
        (":Hire gx:unlabelled 0.5 .", "ignored", "gx:unlabelled on :Hire is ignored", "which kind of term"),
        (':deposit gx:words "Kaution"@de .', "ignored", "it is a property", "gx:indicator"),
        (':deposit gx:indicator "Kaution; Sicherheit"@de .', "value", "semicolon", "commas"),
        (
            ':fee rdfs:domain :Hire ; gx:indicator "pfand"@de ; gx:grammar "money" .',
            "collision",
            ":deposit",
            "gx:requires",
        ),
        (':A a owl:Class ; rdfs:label "Kanu" . :B a owl:Class ; gx:words "Kanu" .', "collision", '"Kanu"', "Keep"),
        (':fee rdfs:domain :Hire ; gx:grammar "money" .', "unfillable", "it has no label", "gx:indicator"),
        (':fee gx:indicator "Miete" ; gx:grammar "money" .', "unfillable", "no rdfs:domain", "Name its class"),
        (':fee rdfs:domain :Hier ; gx:indicator "Miete" ; gx:grammar "money" .', "unfillable", ":Hier", '"Hire"'),
        (':deposti gx:indicator "Kaution"@de .', "unfillable", "no rdfs:domain", '"deposit"'),
        (
            ':since rdfs:domain :Hire ; rdfs:range xsd:duration ; rdfs:label "seit" .',
            "unfillable",
            "xsd:duration",
            "gx:grammar",
        ),
        (':water rdfs:domain :Hire ; gx:option [ gx:words "See" ] .', "unfillable", "only in records", "subclass"),
        (":Club rdfs:subClassOf :Hires .", "unknown", "Nothing declares or uses :Hires", '"Hire"'),
        ("<> owl:imports <https://getess.example/lodgings> .", "ignored", "import", '"lodging"'),
        (":Hire gx:anchor :deposit .", "ignored", "serves only records", "gx:AsRecords"),
        (":deposit gx:inherited true .", "ignored", "serves only records", "gx:AsRecords"),
        (":Hire gx:cue [ gx:measure gx:RecordCount ] .", "ignored", "serves only records", "gx:labelsOf"),
        (":Hire gx:cue [ gx:weight 2 ] .", "ignored", "names no sign", "gx:words"),
        (":Hire owl:hasKey schema:name .", "ignored", "no list", "round brackets"),
        (f"{RECORDS} :Boat gx:cue [ gx:labelsOf :Boat ] .", "ignored", "does not serve records", "gx:under"),
        (f"{RECORDS} :Boat gx:cue [ gx:under :Fleet ] . :Fleet a gx:Context .", "ignored", ":Fleet", "gx:headingWords"),
        (f'{RECORDS} :state rdfs:domain :Boat ; gx:option [ gx:value "new" ] .', "ignored", "no words", "gx:words"),
        (
            f'{RECORDS} :has rdfs:domain :Boat ; rdfs:range :Oar . :Oar gx:words "Ruder" .',
            "unfillable",
            ":has",
            "option",
        ),
        (
            "<> owl:imports <https://getess.example/lodging> . "
            ":Jetty rdfs:subClassOf <https://getess.example/lodging#Amenity> .",
            "unfillable",
            ":Jetty has no code",
            'skos:notation "jetty"',
        ),
        (":rents rdfs:domain :Hire ; rdfs:range :Boat .", "unfillable", "no word stands for its range", "labels"),
        (':sum rdfs:domain :Hire ; gx:derivedFrom :deposit ; gx:field "amont" .', "unfillable", '"amont"', '"amount"'),
        (
            ':Club gx:occurs gx:OncePerSite ; gx:threshold 2 ; gx:cue [ gx:words "Verein" ] .',
            "unfillable",
            "add up to 1",
            "gx:cue",
        ),
    ],
)
def test_a_finding_has_file_line_and_remedy(check, turtle, kind, message, remedy):
    (finding,) = [finding for finding in check(turtle) if finding["kind"] != "skipped"]
    assert (Path(finding["file"]).name, finding["line"], finding["kind"]) == ("own.ttl", NEXT_LINE, kind)
    assert message in finding["message"]
    assert remedy in finding["remedy"]


def test_every_way_to_fill_a_record_is_known(check):
    turtle = f"""{RECORDS} :Boat gx:markupMembers "fleet" ; gx:cue [ gx:measure gx:OwnPage ] .
        :section rdfs:domain :Boat ; gx:fromHeading true .
        :description rdfs:domain :Boat ; gx:unlabelled 0.6 .
        :harbour rdfs:domain :Boat ; gx:indicator "Hafen" ; gx:inherited true .
        :town rdfs:domain :Boat ; gx:defaultFrom gx:Operator ; gx:field "city" .
        :state rdfs:domain :Boat ; gx:option [ gx:value "sold" ; gx:words "verkauft" ; gx:superseded true ] ."""
    assert check(turtle) == []


@pytest.mark.parametrize("name", ["jobs", "menus"])
def test_the_example_domains_have_no_findings(command, name):
    run = command("ontology", "check", ROOT / "examples" / name, "--strict", "--no-reasoner")
    assert (run.status, run.out) == (0, "")


def test_a_named_range_answers_a_union(check):
    turtle = """:rents rdfs:domain :Hire ; rdfs:range [ owl:unionOf (:Canoe :Raft) ], :Boat .
        :Canoe rdfs:subClassOf :Boat ; rdfs:label "Kanu" . :Raft rdfs:subClassOf :Boat ."""
    assert check(turtle) == []


def test_a_misspelt_name_in_extends_is_reported(check):
    (finding,) = check("", 'extends = ["curency"]')
    assert (finding["line"], finding["remedy"]) == (1, 'Did you mean "currency"?')


def test_an_added_word_needs_a_hint_that_lets_it_through(check):
    toml = 'extends = ["currency", "money"]\n[words.currency]\nEUR = "Taler"\n'
    assert [(one["line"], one["message"]) for one in check("", toml)] == [
        (2, 'The grammar money never sees "Taler", which its hint does not match.')
    ]
    assert check("", toml + '[grammars.money]\nhint = "Taler"\nmatches = { "80 Taler" = "80 EUR" }') == []


def test_a_grammar_file_outside_its_folder_is_reported(command, domain):
    folder = Path(domain(SOUND))
    (folder / "boats.toml").write_text("[grammars.size]")
    assert (
        "boats.toml: warning: This grammar file is not loaded."
        in command("ontology", "check", folder, "--no-reasoner").out
    )


def test_a_column_that_nothing_fills_is_reported(command, domain):
    folder = Path(domain(SOUND))
    (folder / "views").mkdir()
    (folder / "views" / "hires.rq").write_text("SELECT ?depost (1 AS ?one) { [] :deposit ?deposit }")
    assert command("ontology", "check", folder, "--no-reasoner").out.splitlines() == [
        f"{folder}/views/hires.rq: warning: Nothing fills the column ?depost.",
        '    Did you mean "deposit"?',
    ]


def test_all_mistakes_are_reported_at_once(check):
    findings = check(':deposit gx:indikator "Kaution" .\n:deposit gx:grammar "mony" .', "[grammars.size\n")
    assert [(Path(one["file"]).name, one["line"]) for one in findings if one["file"]] == [
        ("own.toml", 1),
        ("own.ttl", 4),
    ]


@pytest.mark.parametrize(
    ("lines", "line", "kind", "message"),
    [
        (
            "rules.a = '\\d{1,3} m'\nmatches = { '12 m' = '12 m' }",
            3,
            "example",
            'must give "12 m" for "12 m", but gives nothing',
        ),
        ("rules.a = '\\d{1,3}'\nrejects = ['Tor 1']", 3, "example", 'must reject "Tor 1", but gives "1"'),
        ("rules.a = '(\\d{1,3}'", 2, "pattern", "size"),
        ("type = 'decimal'\nrules.a = '\\d{1,3}'", 3, "pattern", 'reads the field "whole"'),
        ("type = 'email'\nrules.a = '(?P<user>\\w{1,9})@'", 3, "pattern", 'reads the field "host"'),
        ("rules.a = 'Mast \\s Nr \\s ß* ß* !'", 2, "slow", "Mast Nr ßßß"),
        ("rules.a = { pattern = 'm', set = { format = '{size} m' } }", 2, "pattern", 'the field "size"'),
        ("rules.a = '{numbr}'", 2, "pattern", "numbr"),
        ("rules.a = '(?: \\w+ \\s? )+ Meter'", 2, "slow", "hangs"),
    ],
)
def test_grammars_are_checked_too(check, monkeypatch, lines, line, kind, message):
    monkeypatch.setattr("getess.workbench.check.speed.PATIENCE", 2)
    (finding,) = [finding for finding in check("", f"[grammars.size]\n{lines}") if finding["kind"] != "skipped"]
    assert (Path(finding["file"]).name, finding["line"], finding["kind"]) == ("own.toml", line, kind)
    assert message in finding["message"]


def test_a_view_with_a_misspelt_term_is_reported(command, domain):
    folder = Path(domain(SOUND))
    (folder / "views").mkdir()
    (folder / "views" / "hires.rq").write_text("SELECT ?it {\n[] :deposite ?it }")
    run = command("ontology", "check", folder, "--no-reasoner")
    assert run.out.splitlines() == [
        f"{folder}/views/hires.rq:2: warning: :deposite is in none of the loaded domains.",
        '    Did you mean "deposit"?',
    ]
    assert (run.status, command("ontology", "check", folder, "--no-reasoner", "--strict").status) == (0, 1)


@pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java")
@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        (":Raft rdfs:subClassOf :Boat, :Hire .", ":Raft is inconsistent"),
        (":plitsch a :Boat, :Hire .", "The ontology is inconsistent."),
    ],
)
def test_the_reasoner_finds_contradictions(check, turtle, message):
    dated = ':opens rdfs:domain :Hire ; rdfs:range xsd:date ; gx:indicator "ab" .'
    findings = check(f":Boat owl:disjointWith :Hire . {turtle} {dated}", None, "--strict")
    assert [(one["line"], message in one["message"]) for one in findings if one["severity"] == "error"] == [
        (NEXT_LINE, True)
    ]


def test_it_says_so_when_java_is_missing(check, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [one["message"] for one in check("", None, "--strict")] == [
        "OWL consistency was not checked, because Java is missing."
    ]


def test_an_equivalence_to_a_term_of_a_domain_that_is_off_names_the_domain(check):
    turtle = ":Show owl:equivalentClass schema:Event . :begin owl:equivalentProperty schema:startDate ."
    assert [(finding["message"], finding["remedy"]) for finding in check(turtle)] == [
        (
            f"schema:{name} is defined by the built-in domain events, which is not loaded.",
            "Import it: <> owl:imports <https://getess.example/events> .",
        )
        for name in ("Event", "startDate")
    ]
    assert check(f"{turtle} <> owl:imports <https://getess.example/events> .") == []


def test_a_subject_of_ones_own_may_be_equivalent_to_such_a_term(check):
    assert check(":Hire owl:equivalentClass schema:Event . :deposit owl:equivalentProperty schema:startDate .") == []
