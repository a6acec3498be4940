import os
from pathlib import Path

import pytest

from getess import GetessError
from getess.knowledge.domains import built_in_domains
from getess.knowledge.load import load_knowledge

BOAT, HOTEL = "https://beispiel.example/ns#Boat", "https://schema.org/Hotel"


def test_all_built_in_domains_are_on_by_default():
    assert [domain.name for domain in load_knowledge().domains] == ["core", *built_in_domains()]


@pytest.mark.parametrize("name", built_in_domains())
def test_a_built_in_domain_needs_only_the_core(name):
    assert [domain.name for domain in load_knowledge([name, name]).domains] == ["core", name]


@pytest.mark.parametrize("file", ["", "own.ttl"])
def test_a_folder_or_file_takes_the_place_of_the_built_in_domains(domain, file):
    concepts = load_knowledge([str(Path(domain(":Boat a owl:Class ."), file))]).ontology.concepts
    assert (BOAT in concepts, HOTEL in concepts) == (True, False)


def test_knowledge_is_compiled_once_until_a_file_changes(domain):
    folder = domain(":Raft a owl:Class .")
    assert load_knowledge([folder]) is load_knowledge([folder])
    path = Path(folder, "own.ttl")
    path.write_text(path.read_text("utf-8").replace("Raft", "Boat"), "utf-8")
    os.utime(path, (1, 1))
    assert BOAT in load_knowledge([folder]).ontology.concepts


def test_files_saved_on_windows_are_read(domain):
    turtle = '\n:Boat a owl:Class ;\n gx:words """Kähne,\n Segel\n boot"""@de .\n'
    toml = '[words]\nsail = """Fock,\nGroß"""\n'
    knowledge = load_knowledge([domain(turtle, toml, encoding="utf-8-sig", newline="\r\n")])
    assert [word.text for word in knowledge.ontology.words if word.term == BOAT] == ["Kähne", "Segel boot"]
    assert knowledge.grammars.words("sail") == {"fock", "groß"}


@pytest.mark.parametrize("name", ["lodgign", "missing/own.ttl"])
def test_an_unknown_domain_is_answered_with_the_choices(name):
    with pytest.raises(GetessError, match=f'no domain "{name}".*lodging.*Turtle file'):
        load_knowledge([name])


@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        ("\n:Boat a owl:Class\n:Raft a owl:Class .", r"own\.ttl:3: this is not valid Turtle"),
        ("\nboats:Boat a owl:Class .", r"own\.ttl:2: .*boats:"),
        (':Boat skos:prefLabel "Boot', r"own\.ttl"),
        (':Boat gx:words """Boot', r"own\.ttl"),
        (":Boat gx:cue [ gx:weight 1", r"own\.ttl"),
        (':Boat a owl:Class ; gx:threshold "high" .', 'gx:threshold of :Boat must be a number, not "high"'),
        (":Boat a owl:Class ; gx:occurs gx:Often .", "gx:occurs of :Boat must be one of gx:OncePerSite, "),
        (':fee rdfs:domain :Boat ; gx:grammar "mony" .', 'fee.* "mony", which does not exist. Did you mean "money"'),
    ],
)
def test_a_mistake_in_an_ontology_is_named(domain, turtle, message):
    with pytest.raises(GetessError, match=message):
        load_knowledge([domain(turtle)])


def test_an_unknown_grammar_is_reported_with_its_file(domain):
    with pytest.raises(GetessError, match=r"own\.ttl"):
        load_knowledge([domain(':fee rdfs:domain :Boat ; gx:grammar "mony" .')])


@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        (':fee rdfs:domain :Boat ; gx:indicater "Preis" .', "indicater"),
        (":Boat a owl:Class ; gx:excludedBy gx:Absnet .", "Absnet"),
        (':fee rdfs:domain :Boat ; gx:grammar "phone" ; gx:route [ gx:when "mobile" ; gx:to :cell ] .', "cell"),
        (':Boat a owl:Class ; gx:headingWords "Boote" .', "headingWords"),
    ],
)
def test_a_misspelt_or_misplaced_term_is_not_passed_over(domain, turtle, message):
    with pytest.raises(GetessError, match=message):
        load_knowledge([domain(turtle)])


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[words]\nsail = Fock", r"own\.toml.*line 2"),
        ("[grammars.fee]\nrules.any = '{amuont}'", r'own\.toml:2: fee\.any uses "amuont".*Did you mean "amount"'),
        ("[patterns]\nloop = 'a{loop}'\n[grammars.fee]\nrules.any = '{loop}'", r'own\.toml.*"loop" refers to itself'),
        ("[grammars.fee]\nrules.any = '(a'", r'"fee\.any" is no valid pattern'),
        ("[grammars.fee]\ntype = 'mony'\nrules.any = 'a'", '"mony".*money'),
        ("[words]\nsail =\xa0'Fock'", r"own\.toml:2.*no-break space"),
        ("```toml\n[words]\n```", r"own\.toml:1.*Delete the lines with ```"),
        ("[words]\nsail = 3", r"own\.toml"),
        ("[grammars.fee]\nrules = ['a']", r"own\.toml"),
        ("[grammars.fee]\nrules.any = { patern = 'a' }", r"own\.toml"),
        ("grammars.own.rules.a = { pattern = 'a', weight = 80 }", "weight 80. It must be from 0 to 1"),
        ("grammars.own.rules.a = { pattern = 'a', weight = nan }", "weight nan"),
        ("grammars.own.rules.a = { pattern = 'a', set = { format = [] } }", "sets a field to an array"),
        pytest.param("extends = " + "[" * 2000, "nested too deeply", id="brackets"),
    ],
)
def test_a_mistake_in_a_grammar_is_named_before_any_page_is_read(domain, toml, message):
    with pytest.raises(GetessError, match=message):
        load_knowledge([domain(toml=toml)])


@pytest.mark.parametrize(("turtle", "toml", "file"), [("# Kähne", None, "own.ttl"), ("", "# Kähne", "own.toml")])
def test_a_file_in_another_encoding_is_told_to_be_utf_8(domain, turtle, toml, file):
    with pytest.raises(GetessError, match=f"{file}.*UTF-8"):
        load_knowledge([domain(turtle, toml, encoding="cp1252")])


def test_a_number_may_set_a_field_without_quotation_marks(domain):
    toml = "grammars.own = { type = 'money', rules.k = { pattern = '(?P<amount>\\d+)k', set = { scale = 3 } } }"
    (found,) = load_knowledge([domain(toml=toml)]).grammars["own"].find("45k")
    assert found.fields == {"amount": "45", "scale": "3"}


def test_a_word_with_a_decomposed_umlaut_matches_a_pages_text(domain):
    toml = "words.boat = 'Ka\u0308hne'\ngrammars.own.rules.any = '{boat}'"
    assert [found.text for found in load_knowledge([domain(toml=toml)]).grammars["own"].find("2 Kähne")] == ["Kähne"]
