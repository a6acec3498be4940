"""Read the trees in a folder or file, and the texts of their examples."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from getess.errors import GetessError, PageError
from getess.gather.capture import Problem, cause_of
from getess.gather.page import Page
from getess.gather.text_files import decode
from getess.topics.bookmarks import EXPORT_AGAIN, is_bookmark_html, read_bookmark_html, read_bookmark_json
from getess.topics.folders import read_folder
from getess.topics.outline import Branch, tree_of
from getess.topics.text import text_of, text_of_file
from getess.topics.tree import Example, Tree, is_url
from getess.topics.words import terms

MAX_TREE_BYTES = 64 * 1024 * 1024
"""Browsers put each bookmark's icon into the file."""

_KINDS = "A tree is a folder of topics, a browser's bookmarks (HTML or JSON), or SKOS (Turtle or RDF/XML)."
_RDF_SUFFIXES = (".ttl", ".rdf", ".owl", ".nt", ".n3", ".skos")
_JSON = re.compile(r"\s*(?:\[\s*)?\{")
_BROWSERS_OWN = (b"mozLz40", b"SQLite format 3", b"bplist")


def read_trees(path: Path, name: str | None = None) -> list[Tree]:
    """There are several only in a SKOS file with several concept schemes. Raises GetessError."""
    warnings: list[str] = []
    try:
        roots = [read_folder(path, warnings)] if path.is_dir() else _read_file(path, warnings)
    except OSError as error:
        raise GetessError(f"{path}: the topic tree cannot be read: {cause_of(error)}. {_KINDS}") from None
    if name and len(roots) > 1:
        raise GetessError(f"{path} holds {len(roots)} concept schemes, which cannot share one name. Give none.")
    trees = [
        tree_of(replace(root, label=name or root.label), [] if place else warnings) for place, root in enumerate(roots)
    ]
    if len({tree.name for tree in trees}) < len(trees):
        raise GetessError(f"{path}: two concept schemes have the same label. Give each a skos:prefLabel of its own.")
    if not all(tree.topics for tree in trees):
        raise GetessError(
            f"{path}: the tree is empty: it has no topics. Put each topic's examples into a folder in it."
        )
    return trees


def read_examples(
    tree: Tree, pages: Mapping[str, Page | str] = MappingProxyType({})
) -> tuple[list[Example], list[str]]:
    """The examples that can be read, and a warning for each other one.

    `pages` has what was fetched for `tree.urls`, or the cause why nothing was.
    """
    examples, warnings = [], []
    for topic, source in tree.filed:
        try:
            examples.append(Example(source, topic, _text(source, pages)))
        except PageError as error:
            warnings.append(str(Problem(source, f'left out as an example of "{topic}": {error}')))
    return examples, warnings


def _text(source: str, pages: Mapping[str, Page | str]) -> str:
    if not is_url(source):
        text = text_of_file(Path(source))
    elif isinstance(page := pages.get(source, "it was not fetched"), str):
        raise PageError(page)
    else:
        text = text_of(page)
    if not terms(text):
        raise PageError("it has no words to learn from")
    return text


def _read_file(path: Path, warnings: list[str]) -> list[Branch]:
    with path.open("rb") as file:
        data = file.read(MAX_TREE_BYTES + 1)
    if data.startswith(_BROWSERS_OWN):
        raise GetessError(f"{path}: this is a browser's own database, not a bookmark file. {EXPORT_AGAIN}")
    if len(data) > MAX_TREE_BYTES:
        raise GetessError(f"{path}: it has more than {MAX_TREE_BYTES >> 20} MB. Export only the topics' folders.")
    try:
        text = _decoded(data, path)
    except GetessError as error:
        raise GetessError(f"{str(error).rpartition('. ')[0]}, and so no bookmark file. {_KINDS}") from None
    if not text.strip():
        raise GetessError(f"{path}: the file is empty. {_KINDS}")
    if _JSON.match(text):
        return [read_bookmark_json(text, path)]
    if path.suffix.lower() not in _RDF_SUFFIXES and is_bookmark_html(text):
        return [read_bookmark_html(text, path, warnings)]
    if path.suffix.lower() in _RDF_SUFFIXES or "/skos/core#" in text:
        from getess.topics.skos import read_skos  # rdflib and networkx take long to import.

        return read_skos(path, warnings)
    raise GetessError(f"{path}: this is neither a bookmark file nor SKOS. {_KINDS}")


def _decoded(data: bytes, path: Path) -> str:
    """Browsers declare UTF-8, and an editor that saves the file as Windows-1252 leaves that line as it is."""
    text, encoding = decode(data, path)
    is_mislabelled = encoding == "utf-8" and not data.isascii() and data.decode(errors="ignore").isascii()
    return data.decode("cp1252", "replace") if is_mislabelled else text
