"""From the files of some domains to their ontology and grammars, with all the mistakes that can be seen at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from rdflib import Literal

from getess.knowledge.axioms import Axioms
from getess.knowledge.check import GX, find_mistakes, unknown_grammars
from getess.knowledge.domains import Domain, is_shipped
from getess.knowledge.equivalence import merge_equivalents
from getess.knowledge.findings import Finding, Mistakes, in_order
from getess.knowledge.grammar import Grammars
from getess.knowledge.grammar_files import read_grammar_file
from getess.knowledge.ontology import Ontology
from getess.knowledge.ontology_files import OntologyFile, read_ontology_file
from getess.knowledge.own_names import find_renaming
from getess.knowledge.turtle import OntologyReader

_Content = TypeVar("_Content")


@dataclass(frozen=True, eq=False)
class Compiled:
    domains: Sequence[Domain]
    written: Axioms
    """As they stand in the files."""
    axioms: Axioms
    """As the engine reads them, with equivalent terms merged."""
    ontology: Ontology
    grammars: Grammars
    mistakes: Sequence[Finding]
    has_all_axioms: bool
    has_all_grammars: bool
    """Where a file cannot be read, what it would define is missed everywhere. That is not reported."""


def compile_domains(domains: Sequence[Domain]) -> Compiled:
    contents, bad_grammars = _read_all(read_grammar_file, (path for domain in domains for path in domain.grammars))
    shipped = [content for path, content in contents.items() if is_shipped(path)]
    renamed: dict[Path, Mapping[str, str]] = {}
    for number, domain in enumerate(domains, start=1):
        if own := [path for path in domain.grammars if path in contents and not is_shipped(path)]:
            renaming = find_renaming([contents[path] for path in own], shipped, number)
            contents |= {path: renaming.file(contents[path]) for path in own}
            renamed |= dict.fromkeys(domain.ontologies, renaming.grammars)
    grammars = Grammars(contents.items())

    files, bad_axioms = _read_all(read_ontology_file, (path for domain in domains for path in domain.ontologies))
    written = Axioms.of(files.values())
    own_names = (_with_names(file, renamed.get(path, {})) for path, file in files.items())
    axioms, aliases = merge_equivalents(Axioms.of(own_names) if any(renamed.values()) else written)
    reader = OntologyReader(axioms)
    ontology = reader.ontology(aliases)

    mistakes = [*(bad_grammars or grammars.mistakes), *bad_axioms, *reader.mistakes]
    mistakes += () if bad_axioms else find_mistakes(axioms, ontology)
    mistakes += () if bad_grammars else unknown_grammars(axioms, grammars.by_name)
    return Compiled(domains, written, axioms, ontology, grammars, in_order(mistakes), not bad_axioms, not bad_grammars)


def _read_all(read: Callable[[Path], _Content], paths: Iterable[Path]) -> tuple[dict[Path, _Content], list[Finding]]:
    """A file that is named twice is read once, or its cues would count twice."""
    contents, mistakes = {}, list[Finding]()
    for path in {path.resolve(): path for path in paths}.values():
        try:
            contents[path] = read(path)
        except Mistakes as error:
            mistakes += error.args
    return contents, mistakes


def _with_names(file: OntologyFile, names: Mapping[str, str]) -> OntologyFile:
    lines = {
        (s, p, Literal(names[str(o)]) if p == GX.grammar and str(o) in names else o): line
        for (s, p, o), line in file.lines.items()
    }
    return replace(file, lines=lines)
