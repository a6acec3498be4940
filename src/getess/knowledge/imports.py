"""Follow `owl:imports` to files on this machine and to built-in domains. Nothing is fetched."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from os.path import relpath
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

from lxml import etree
from rdflib import OWL, RDF

from getess.knowledge import terms
from getess.knowledge.domains import CORE, ONTOLOGY_FOLDER, built_in_domains, is_turtle, ontology_files_in
from getess.knowledge.findings import Mistakes, Position
from getess.knowledge.ontology_files import OntologyFile, read_ontology_file
from getess.knowledge.strays import other_syntax

CATALOGUE = "catalog-v001.xml"
"""Protégé notes in it which file stands for an IRI."""


@dataclass
class Imports:
    files: list[Path] = field(default_factory=list)
    built_in: list[str] = field(default_factory=list)
    missing: list[tuple[Position, str]] = field(default_factory=list)


def follow_imports(paths: Sequence[Path], loaded: Sequence[Path]) -> Imports:
    """What these files import, at any depth, beyond the `loaded` ones."""
    found, known = Imports(), {path.resolve(): path for path in loaded}
    pending = list(paths)
    for file in _readable(pending):
        for (_, predicate, iri), line in file.lines.items():
            if predicate != OWL.imports:
                continue
            if domain := _built_in(str(iri)):
                found.built_in += [domain] * (domain != CORE)
            elif not (path := _local_file(str(iri), file.path.parent, list(known.values()))):
                found.missing.append((Position(file.path, line), str(iri)))
            elif (folder := path.resolve().parent).parent == ONTOLOGY_FOLDER:
                found.built_in += [folder.name] * (folder.name != CORE)
            elif path.resolve() not in known:
                known[path.resolve()] = path
                found.files.append(path)
                pending.append(path)
    return found


def _readable(paths: Sequence[Path]) -> Iterator[OntologyFile]:
    """A broken file is reported when it is loaded."""
    for path in paths:
        with suppress(Mistakes):
            yield read_ontology_file(path)


def _built_in(iri: str) -> str | None:
    """By its name or by the namespace of its terms: `.../companies` and `.../company#` are the same."""
    if not iri.startswith(terms.PROJECT):
        return None
    namespace = iri.rstrip("#/") + "#"
    for name in (CORE, *built_in_domains()):
        if namespace == f"{terms.PROJECT}{name}#":
            return name
    for name in built_in_domains():
        if any(namespace in file.prefixes.values() for file in _readable(ontology_files_in(ONTOLOGY_FOLDER / name))):
            return name
    return None


def _local_file(iri: str, folder: Path, loaded: Sequence[Path]) -> Path | None:
    for target in (iri, *_catalogued(iri, folder)):
        if target.startswith("file:") and (path := Path(url2pathname(urlsplit(target).path))).is_file():
            return path if folder.is_absolute() else Path(relpath(path))
    beside = sorted(ontology_files_in(folder), key=is_turtle, reverse=True)  # Before its copies.
    named = [path for path in beside if path.name == unquote(iri.rpartition("/")[2]) and not other_syntax(path)]
    declaring = (file.path for file in _readable([*loaded, *beside]) if iri.rstrip("#/") in _iris_of(file))
    return next(declaring, None) or next(iter(named), None)


def _iris_of(file: OntologyFile) -> set[str]:
    ontologies = (s for s, p, o in file.lines if (p, o) == (RDF.type, OWL.Ontology))
    versions = (o for _, p, o in file.lines if p == OWL.versionIRI)
    return {str(iri).rstrip("#/") for iri in (*ontologies, *versions)}


def _catalogued(iri: str, folder: Path) -> list[str]:
    path = (folder / CATALOGUE).resolve()
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except (OSError, etree.XMLSyntaxError):
        return []
    return [urljoin(path.as_uri(), entry.get("uri")) for entry in root.iter("{*}uri") if entry.get("name") == iri]
