"""Files beside a domain's Turtle that are no part of it, though they are named like ontologies."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from getess.knowledge.findings import Finding, Mistakes, Position
from getess.knowledge.ontology_files import OtherSyntax, read_ontology_file


def find_strays(turtle: Sequence[Path], others: Sequence[Path]) -> Iterator[tuple[Path, Finding]]:
    """Editors leave copies and other syntaxes in a folder. A copy goes stale, and would bring back what was deleted."""
    by_stem = {path.stem: path for path in turtle}
    for path in others:
        if refusal := other_syntax(path):
            cause, remedy = refusal.message, refusal.remedy
        elif twin := by_stem.get(path.stem):
            cause = f"it is taken for a copy of {twin.name}."
            remedy = f"Move it away or, to have it read, write in {twin.name}: <> owl:imports <{path.name}> ."
        else:
            continue
        yield path, Finding("ignored", Position(path), f"The file is not loaded: {cause}", remedy, "warning")


def other_syntax(path: Path) -> Finding | None:
    try:
        read_ontology_file(path)
    except Mistakes as error:  # A file that is only broken is reported when it is loaded.
        return error.args[0] if isinstance(error, OtherSyntax) else None
    return None
