"""All that a run needs on another machine, but for the pages."""

import codecs
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from getess.crawl.options import Fetching
from getess.knowledge.domains import ONTOLOGY_FOLDER, Domain, is_shipped
from getess.knowledge.plugins import READERS, VALUE_TYPES, is_a_plugins
from getess.run.settings import Settings

if TYPE_CHECKING:
    from getess.knowledge.load import Knowledge

MAX_PACKAGE_BYTES = 20 << 20
_OWN, _MODULES, _SHIPPED = Path("domains"), Path("modules"), Path("shipped")
_COMPILED = (".so", ".pyd", ".dylib")


@dataclass(frozen=True, slots=True)
class Parcel:
    settings: Settings
    """With the known names and the table model in them."""
    domains: tuple[Domain, ...]
    files: dict[Path, bytes]
    """The paths, and those in the domains, are relative to where it is unpacked."""

    @classmethod
    def of(cls, settings: Settings) -> "Parcel":
        """Raises Mistakes, with the names of the user's files."""
        from getess.knowledge.load import load_knowledge

        knowledge, files = load_knowledge(settings.domains), dict[Path, bytes]()
        places: dict[Path, Path] = {}

        def pack(path: Path) -> Path:
            if is_shipped(path):
                return _SHIPPED / path.resolve().relative_to(ONTOLOGY_FOLDER.parent)
            # The folders stay, since that of a grammar names its language.
            place = places.setdefault(path.resolve(), _OWN.joinpath(*Path(os.path.abspath(path)).parts[1:]))  # noqa: PTH100
            is_ontology = any(path in domain.ontologies for domain in knowledge.domains)
            files[place] = _with_its_base(path) if is_ontology else path.read_bytes()
            return place

        domains = tuple(_moved(domain, pack) for domain in knowledge.domains)
        files |= {_MODULES / path: content for path, content in _plugins(knowledge)}
        return cls(replace(settings, names_file=None, fetching=Fetching()), domains, files)

    def unpack(self, folder: Path) -> tuple[tuple[Domain, ...], list[str]]:
        """Gives the domains, and the folders to import from."""
        for path, content in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)

        def place(path: Path) -> Path:
            is_built_in = path.is_relative_to(_SHIPPED)
            return ONTOLOGY_FOLDER.parent / path.relative_to(_SHIPPED) if is_built_in else folder / path

        modules = [str(folder / _MODULES)] * (folder / _MODULES).is_dir()
        return tuple(_moved(domain, place) for domain in self.domains), modules


def _moved(domain: Domain, move: Callable[[Path], Path]) -> Domain:
    return Domain(domain.name, tuple(map(move, domain.ontologies)), tuple(map(move, domain.grammars)), ())


def _with_its_base(path: Path) -> bytes:
    """A term such as <#Book> is named after the place of its file, and must be the same in a copy."""
    from lxml import etree

    from getess.knowledge.ontology_files import read_ontology_file

    data, base = path.read_bytes(), path.resolve().as_uri()
    if not any(str(node).startswith("file:") for triple in read_ontology_file(path).lines for node in triple):
        return data
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return f"@base <{base}> . ".encode() + data.removeprefix(codecs.BOM_UTF8)
    name = "{http://www.w3.org/XML/1998/namespace}base"
    root.set(name, root.get(name) or base)
    return bytes(etree.tostring(root.getroottree(), encoding="utf-8", xml_declaration=True))


def _plugins(knowledge: "Knowledge") -> Iterator[tuple[Path, bytes]]:
    """Their packages, and a distribution that has their entry points."""
    used = {
        VALUE_TYPES: {grammar.type for grammar in knowledge.grammars.by_name.values()},
        READERS: {name for prop in knowledge.ontology.properties.values() for name in prop.readers},
    }
    points = [entry_points(group=group)[name] for group in used for name in sorted(filter(is_a_plugins, used[group]))]
    for package in {point.module.partition(".")[0] for point in points}:
        yield from _package(package).items()
    if points:
        info = Path("getess_sent_plugins-0.dist-info")
        yield info / "METADATA", b"Metadata-Version: 2.1\nName: getess-sent-plugins\nVersion: 0\n"
        yield info / "entry_points.txt", "".join(f"[{p.group}]\n{p.name} = {p.value}\n" for p in points).encode()


def _package(name: str) -> dict[Path, bytes]:
    """Nothing of one that is compiled, large or zipped: that must be installed on the workers."""
    if not (spec := find_spec(name)):
        return {}
    files = {
        Path(name, path.relative_to(folder)): path
        for folder in spec.submodule_search_locations or ()
        for path in Path(folder).rglob("*")
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts)
    }
    if not files and spec.origin and (module := Path(spec.origin)).is_file():
        files = {Path(module.name): module}
    size = sum(path.stat().st_size for path in files.values())
    if size > MAX_PACKAGE_BYTES or any(path.suffix in _COMPILED for path in files):
        return {}
    return {place: path.read_bytes() for place, path in files.items()}
