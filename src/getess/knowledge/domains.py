"""Find the files of the domains. This is cheap: nothing is parsed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from getess.errors import KnowledgeError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the two folders inside the package; a checkout has them at its root.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
ONTOLOGY_FOLDER = _DATA / "ontology"
GRAMMAR_FOLDER = _DATA / "grammars"
CORE = "core"


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    ontologies: tuple[Path, ...]
    grammars: tuple[Path, ...]
    views: tuple[Path, ...]


def built_in_domains() -> list[str]:
    return sorted(path.name for path in ONTOLOGY_FOLDER.iterdir() if path.is_dir() and path.name != CORE)


def find_domains(names: Sequence[str] = ()) -> tuple[Domain, ...]:
    """The core, then the domains given by name or path; all built-in ones when none is given."""
    core = _from_folder(ONTOLOGY_FOLDER / CORE, GRAMMAR_FOLDER)
    core = replace(core, grammars=tuple(path for path in core.grammars if path.parent.name not in built_in_domains()))
    return (core, *map(_find, dict.fromkeys(names or built_in_domains())))


def _find(name: str) -> Domain:
    if name in built_in_domains():
        return _from_folder(ONTOLOGY_FOLDER / name, GRAMMAR_FOLDER / name)
    path = Path(name)
    if path.is_file():
        return Domain(path.stem, (path,), (), ())
    if path.is_dir() and any(path.glob("*.ttl")):
        return _from_folder(path, path / "grammars")
    raise KnowledgeError(
        f'There is no domain "{name}". Name a built-in one ({", ".join(built_in_domains())}), '
        "a Turtle file, or a folder with .ttl files."
    )


def _from_folder(folder: Path, grammars: Path) -> Domain:
    return Domain(
        name=folder.resolve().name,
        ontologies=tuple(sorted(folder.glob("*.ttl"))),
        grammars=tuple(sorted(grammars.rglob("*.toml"))),
        views=tuple(sorted(folder.glob("views/*.rq"))),
    )
