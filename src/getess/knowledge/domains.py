"""Find the files of the domains. This is cheap: only files with `owl:imports` are parsed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from getess.errors import KnowledgeError
from getess.knowledge.findings import Position

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the two folders inside the package; a checkout has them at its root.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
ONTOLOGY_FOLDER = _DATA / "ontology"
GRAMMAR_FOLDER = _DATA / "grammars"
CORE = "core"
ONTOLOGY_SUFFIXES = (".ttl", ".owl", ".rdf")


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    ontologies: tuple[Path, ...]
    """With those that they import."""
    grammars: tuple[Path, ...]
    views: tuple[Path, ...]
    missing_imports: tuple[tuple[Position, str], ...] = ()

    @property
    def is_built_in(self) -> bool:
        return any(map(is_shipped, self.ontologies[:1]))


def is_shipped(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (ONTOLOGY_FOLDER, GRAMMAR_FOLDER)))


def built_in_domains() -> list[str]:
    return sorted(path.name for path in ONTOLOGY_FOLDER.iterdir() if path.is_dir() and path.name != CORE)


def ontology_files_in(folder: Path) -> list[Path]:
    """Without hidden files, such as the locks of editors and the `._` files of macOS."""
    return sorted(
        path for path in folder.glob("[!.]*") if path.suffix.lower() in ONTOLOGY_SUFFIXES and not path.is_dir()
    )


def find_domains(names: Sequence[str] = ()) -> tuple[Domain, ...]:
    """The core, then the domains given by name or path; all built-in ones when none is given."""
    built_in = built_in_domains()
    core = _from_folder(ONTOLOGY_FOLDER / CORE, GRAMMAR_FOLDER)
    core = replace(core, grammars=tuple(path for path in core.grammars if path.parent.name not in built_in))
    named = [_find(name, built_in) for name in dict.fromkeys(names or built_in)]
    return (core, *(_with_imports(named, built_in) if any(map(_may_import, named)) else named))


def _find(name: str, built_in: Sequence[str]) -> Domain:
    if name in built_in:
        return _from_folder(ONTOLOGY_FOLDER / name, GRAMMAR_FOLDER / name)
    path = Path(name)
    if path.is_file():
        return Domain(path.stem, (path,), (), ())
    if path.is_dir() and ontology_files_in(path):
        return _from_folder(path, path / "grammars")
    raise KnowledgeError(
        f'There is no domain "{name}". Name a built-in one ({", ".join(built_in)}), '
        f"a Turtle file, an RDF/XML file, or a folder with such files ({', '.join(ONTOLOGY_SUFFIXES)})."
    )


def _from_folder(folder: Path, grammars: Path) -> Domain:
    return Domain(
        name=folder.resolve().name,
        ontologies=tuple(ontology_files_in(folder)),
        grammars=tuple(sorted(grammars.rglob("[!.]*.toml"))),
        views=tuple(sorted(folder.glob("views/[!.]*.rq"))),
    )


def _may_import(domain: Domain) -> bool:
    with suppress(OSError):
        return not domain.is_built_in and any(b"imports" in path.read_bytes() for path in domain.ontologies)
    return False


def _with_imports(named: list[Domain], built_in: Sequence[str]) -> list[Domain]:
    """An imported built-in domain comes first, so that the user's grammars add to its own."""
    from getess.knowledge.imports import follow_imports

    first: list[str] = []
    for index, domain in enumerate(named):
        if _may_import(domain):
            imports = follow_imports(domain.ontologies, [path for other in named for path in other.ontologies])
            ontologies = (*domain.ontologies, *imports.files)
            named[index] = replace(domain, ontologies=ontologies, missing_imports=tuple(imports.missing))
            first += imports.built_in
    return list(dict.fromkeys([*(_find(name, built_in) for name in first), *named]))
