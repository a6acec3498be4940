"""Find the files of the domains. This is cheap: only files with `owl:imports`, and others beside Turtle, are parsed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from getess.errors import KnowledgeError
from getess.knowledge.findings import Finding, Position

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
    strays: tuple[tuple[Path, Finding], ...] = ()
    """The files in its folder that are left out, and why."""
    named_as: Path | None = field(default=None, compare=False)
    """The file or folder that the user gave; None for one that is built in or imported."""

    @property
    def is_built_in(self) -> bool:
        return any(map(is_shipped, self.ontologies[:1]))


def is_shipped(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (ONTOLOGY_FOLDER, GRAMMAR_FOLDER)))


def is_turtle(path: Path) -> bool:
    return path.suffix.lower() == ".ttl"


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
        return Domain(path.stem, (path,), (), (), named_as=path)
    if path.is_dir() and ontology_files_in(path):
        return replace(_from_folder(path, path / "grammars"), named_as=path)
    raise KnowledgeError(
        f'There is no domain "{name}". Name a built-in one ({", ".join(built_in)}), '
        f"a Turtle file, an RDF/XML file, or a folder with such files ({', '.join(ONTOLOGY_SUFFIXES)})."
    )


def _from_folder(folder: Path, grammars: Path) -> Domain:
    files = ontology_files_in(folder)
    strays = _strays(files)
    domain = _around(folder, grammars, [path for path in files if path not in strays])
    return replace(domain, strays=tuple(strays.items()))


def _around(folder: Path, grammars: Path, ontologies: Sequence[Path]) -> Domain:
    return Domain(
        name=folder.resolve().name,
        ontologies=tuple(ontologies),
        grammars=tuple(sorted(grammars.rglob("[!.]*.toml"))),
        views=tuple(sorted(folder.glob("views/[!.]*.rq"))),
    )


def _strays(files: Sequence[Path]) -> dict[Path, Finding]:
    turtle = [path for path in files if is_turtle(path)]
    if not 0 < len(turtle) < len(files):
        return {}
    from getess.knowledge.strays import find_strays

    return dict(find_strays(turtle, [path for path in files if path not in turtle]))


def _may_import(domain: Domain) -> bool:
    with suppress(OSError):
        return not domain.is_built_in and any(b"imports" in path.read_bytes() for path in domain.ontologies)
    return False


def _with_imports(named: list[Domain], built_in: Sequence[str]) -> list[Domain]:
    """An imported domain comes first, so that the user's grammars add to its own."""
    from getess.knowledge.imports import follow_imports

    first: list[str] = []
    imported: list[Domain] = []
    for index, domain in enumerate(named):
        if _may_import(domain):
            loaded = [*imported, *named]
            imports = follow_imports(domain.ontologies, [path for other in loaded for path in other.ontologies])
            imported += _domains_among(imports.files, loaded)
            apart = {path for other in imported for path in other.ontologies}
            ontologies = (*domain.ontologies, *(path for path in imports.files if path not in apart))
            named[index] = replace(domain, ontologies=ontologies, missing_imports=tuple(imports.missing))
            first += imports.built_in
    return list(dict.fromkeys([*(_find(name, built_in) for name in first), *imported, *named]))


def _domains_among(files: Sequence[Path], loaded: Sequence[Domain]) -> list[Domain]:
    """Imported files with grammars or views beside them. They stay domains, for views use their domain's prefixes."""
    found: list[Domain] = []
    for folder in dict.fromkeys(path.parent for path in reversed(files)):
        domain = _around(folder, folder / "grammars", [path for path in files if path.parent == folder])
        known = {path.resolve() for other in (*loaded, *found) for path in (*other.grammars, *other.views)}
        if any(path.resolve() not in known for path in (*domain.grammars, *domain.views)):
            # A store remembers views by the name of their domain.
            taken = {other.name for other in (*loaded, *found)}
            names = (domain.name, *(f"{domain.name}_{number}" for number in range(2, len(taken) + 2)))
            found.append(replace(domain, name=next(name for name in names if name not in taken)))
    return found
