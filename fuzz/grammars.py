"""Any bytes, as a user's grammar file: it is refused with its mistakes, or its grammars run."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from getess.errors import KnowledgeError
from getess.knowledge.domains import GRAMMAR_FOLDER
from getess.knowledge.grammar import Grammars
from getess.knowledge.grammar_files import VALUE_TYPES, read_grammar_file
from getess.knowledge.load import load_knowledge
from getess.knowledge.own_names import find_renaming
from getess.language.values.scan import find_values
from getess.language.values.sieve import Sieve
from getess.language.values.value import Scope
from getess.workbench.check.examples import failing_examples

MAX_BYTES = 600
TEXT = "ab 12,50 € um 19:30, DE 123 a@b.example"
FIELDS = """amount country currency ending extension family format fraction half high host hour low minus minute name
national number prefix scale second title until_hour user value whole""".split()

KEYS = (
    *("extends", "words.a", "words.a.b", "patterns.a"),
    *(f"grammars.own.{key}" for key in "type hint keywords digits matches matches.a rejects rules.c".split()),
    *(f"grammars.own.rules.a.{key}" for key in "weight hint set set.format set.value".split()),
)
ODD_VALUES = (
    "1",
    "-1",
    "2.5",
    "nan",
    "true",
    "2024-01-01",
    "''",
    "' '",
    "'{a}'",
    "'|'",
    "[]",
    "['']",
    "[1]",
    "{}",
    "{a=1}",
)

SHIPPED = load_knowledge().grammars
BASICS = read_grammar_file(GRAMMAR_FOLDER / "basics.toml")
FOLDER = TemporaryDirectory()


def attempt(data: bytes) -> None:
    (path := Path(FOLDER.name, "own.toml")).write_bytes(data)
    with suppress(KnowledgeError):
        content = read_grammar_file(path)
        grammars = Grammars([(path, find_renaming([content], [BASICS], 1).file(content))])
        both = copy(SHIPPED)  # Compiling them anew beside each file would take most of the time.
        both.by_name = {**grammars.by_name, **SHIPPED.by_name}
        for grammar in grammars.by_name.values():
            Sieve(TEXT).lines_for(grammar)
            for text in (TEXT, *grammar.matches):
                assert all(0 <= value.weight <= 1 for value in find_values(grammar, text, Scope(both, "DE")))
        if all(grammar.type == "text" for grammar in grammars.by_name.values()):
            list(failing_examples(grammars, ()))


def seeds() -> Iterator[bytes]:
    yield rb"""extends = ["venue"]
        words = { long = "lang, long", unit = { m = ["m", "Meter"] } }
        patterns.decimal = '\d{1,3} (?: [.,] \d{1,2} )?'
        [grammars.boat]
        hint = ['\d']
        keywords = ["meter "]
        digits = 1
        matches = { "5,2 Meter lang" = "5,2 m" }
        rejects = ["200 Meter"]
        rules.a = { pattern = '{size:decimal} \s? {unit:unit} \s {long}', weight = 0.5, set = { format = "{size}" } }"""
    for value, key in product(ODD_VALUES, KEYS):
        yield f"grammars.own.rules.b = 'a'\n{key} = {value}\ngrammars.own.rules.a.pattern = '{{a}}|\\d'".encode()
    for kind in sorted(VALUE_TYPES):
        for first, second in zip(FIELDS, FIELDS[7:] + FIELDS[:7], strict=True):
            rule = rf"""{{ pattern = '(?P<{first}>\w+) \W (?P<{second}>\d+)', set = {{ scale = 3, minute = 1 }} }}"""
            yield f'[grammars.own]\ntype = "{kind}"\nrules.a = {rule}'.encode()


def words() -> set[str]:
    syntax = r"""[[ ]] {} '' "" true nan inf -1 1e9 2024-01-01 \u0000 (?P< (?P= (?( (?i) (?a) (?<= \1 \N{ {1, *+ # |"""
    keys = "extends words patterns grammars type hint keywords digits rules matches rejects pattern weight set"
    return {*syntax.split(), *keys.split(), *VALUE_TYPES, *FIELDS}
