"""The package of docs/plugins.md is installed as written."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

import getess
from getess.knowledge.plugins import load_plugin
from getess.language.values.plugged_in import plugged_in

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "plugins.md").read_text("utf-8")
PROJECT, MODULE, GRAMMAR, ONTOLOGY = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)
BOOKS = """<h1>Bücher</h1>
<div><h3>Der Tatzelwurm</h3><p>978-3-16-148410-0</p><p><a href="/wurm.epub">Leseprobe</a></p></div>
<div><h3>Nachtfalter</h3><p>978-0-306-40615-7</p><p><a href="/falter.html">Mehr</a></p></div>
<div><h3>Verdruckt</h3><p>978-0-306-40615-8</p></div>"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def write(module=MODULE):
        info = tmp_path / "packages" / "books-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: books\nVersion: 1.0\n")
        groups = tomllib.loads(PROJECT)["project"]["entry-points"]
        lines = (f"[{group}]\n{name} = {target}\n" for group in groups for name, target in groups[group].items())
        (info / "entry_points.txt").write_text("".join(lines))
        (info.parent / "books.py").write_text(module)
        monkeypatch.syspath_prepend(info.parent)

    yield write
    sys.modules.pop("books", None)
    load_plugin.cache_clear()
    plugged_in.cache_clear()


def test_a_package_adds_a_type_of_value_and_a_reader(install, read, domain):
    install()
    site = read(BOOKS, domains=[domain(ONTOLOGY, GRAMMAR)])
    assert sorted(site.rows("book"), key=lambda row: row["name"]) == [
        {
            "name": "Der Tatzelwurm",
            "isbn": ["9783161484100"],
            "area": ["3"],
            "sample": ["https://beispiel.example/wurm.epub"],
        },
        {"name": "Nachtfalter", "isbn": ["9780306406157"], "area": ["0"]},
    ]
    (fact,) = [fact for thing in site.site.things for fact in thing.facts if fact.property.endswith("#sample")]
    assert [(evidence.rule, evidence.quote) for evidence in fact.evidence] == [("books.sample", "Leseprobe")]


def test_a_reader_serves_a_sites_own_subject_too(install, read, domain):
    install()
    own = domain(':Shop gx:occurs gx:OncePerSite . :sample rdfs:domain :Shop ; gx:reader "books.sample" .')
    assert read(BOOKS, domains=[own]).column("SELECT ?it { [] :sample ?it }") == ["https://beispiel.example/wurm.epub"]


@pytest.mark.parametrize(
    "fault", ["raise RuntimeError('no')", "return [Proposal('x', 0, 10**6)]", "return [Proposal(object(), 0, 1)]"]
)
def test_a_faulty_plug_in_is_named(install, command, domain, tmp_path, fault):
    install(f"{MODULE}\ndef sample(excerpt):\n    {fault}\n")
    (tmp_path / "books.html").write_text(BOOKS, "utf-8")
    run = command("extract", "books.html", "--domain", domain(ONTOLOGY, GRAMMAR))
    assert run.status == 1
    assert 'The plug-in "books.sample" failed' in run.err[0]


def test_a_plug_in_that_is_not_installed_is_an_error_in_the_domain(read, domain):
    with pytest.raises(getess.GetessError, match=r'own\.toml:2: .*No installed package has "books\.isbn"'):
        read(BOOKS, domains=[domain(ONTOLOGY, GRAMMAR)])


def test_a_type_of_value_is_told_the_region_and_the_captured_fields(install, read, domain):
    install("def isbn(match):\n    return f\"{match.region} {match.fields['head']}\"")
    own = domain(
        ':Shop gx:occurs gx:OncePerSite . :isbn rdfs:domain :Shop ; gx:grammar "isbn" ; gx:unlabelled 0.8 .',
        GRAMMAR.replace("97[89]", "(?P<head>97[89])"),
    )
    site = read("<p>978-3-16-148410-0</p>", host="beispiel.at", domains=[own])
    assert site.column("SELECT ?it { [] :isbn ?it }") == ["AT 978"]


def test_a_reader_on_the_property_of_a_part_is_reported(install, command, domain):
    install()
    own = domain(f'{ONTOLOGY} :map rdfs:domain schema:PostalAddress ; gx:reader "books.sample" .', GRAMMAR)
    found = command("ontology", "check", own, "--no-reasoner").out
    assert "gx:reader on :map is ignored: readers run only for the properties of subjects" in found
    assert "Nothing can fill :map" in found
    assert ":sample" not in found
