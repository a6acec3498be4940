"""Add a word that getess missed to the user's own ontology."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from unicodedata import normalize
from uuid import uuid4

from rdflib import Literal

from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.domains import CORE, built_in_domains, find_domains, is_shipped, is_turtle
from getess.knowledge.load import load_knowledge
from getess.knowledge.ontology import Use
from getess.knowledge.ontology_files import read_ontology_file
from getess.knowledge.spelling import plain
from getess.review.choices import labelled_terms
from getess.review.vocabulary import Vocabulary
from getess.store.exclusions import short_name
from getess.store.folder import durable

MAX_WORD_LENGTH = 100
_EDITING = Lock()


@dataclass(frozen=True, slots=True)
class Labelled:
    file: str
    statement: str


def make_label_file(path: Path, domains: Sequence[str]) -> None:
    """Unless there is one. It imports the built-in domains among those given, so that it can stand for them."""
    if is_shipped(path) or not is_turtle(path):
        raise GetessError(f"{path} cannot take labels. Name a file of your own that ends in .ttl.")
    if not path.exists():
        imports = "".join(
            f"<> owl:imports <{terms.PROJECT}{name}> .\n" for name in domains if name in built_in_domains()
        )
        prefixes = f"@prefix gx: <{terms.GX}> .\n@prefix owl: <{terms.OWL}> .\n"
        try:
            with path.open("x", encoding="utf-8") as out:
                out.write(f"# Words that getess had missed. Name this file with --domain.\n\n{prefixes}\n{imports}\n")
        except OSError as error:
            raise GetessError(f"{path} cannot be made: {error.strerror}.") from None


def label_files(domains: Sequence[str], label_file: Path | None = None) -> dict[str, Path]:
    """The user's own Turtle files, by a name that gives away no folder."""
    own = [path for domain in find_domains(domains) for path in domain.ontologies if not is_shipped(path)]
    found: dict[str, Path] = {}
    for path in dict.fromkeys(path.resolve() for path in ([label_file] if label_file else own) if is_turtle(path)):
        found[path.name if path.name not in found else f"{path.name} ({len(found) + 1})"] = path
    return found


def add_label(
    domains: Sequence[str],
    files: dict[str, Path],
    term: str,
    word: str,
    language: str | None = None,
    file: str | None = None,
) -> Labelled:
    """The file stays as it was unless the domains load with the word in it."""
    with _EDITING:
        vocabulary = Vocabulary(load_knowledge(domains))
        kinds = labelled_terms(vocabulary)
        if not (iri := vocabulary.find(term, kinds)):
            raise GetessError(f'There is no class or property "{term}" that can get a label.')
        word = _checked(word, language, iri, vocabulary)
        name = _chosen(files, file, iri)
        path, annotation = files[name], terms.GX + ("words" if kinds[iri] == "class" else "indicator")
        lines = _lines(path, iri, annotation, Literal(word, lang=language or None).n3(), domains, vocabulary)
        try:
            _append(path, lines, domains, iri, word)
        except OSError as error:
            raise GetessError(f"{name} cannot be written: {error.strerror}.") from None
    return Labelled(name, lines[-1])


def _checked(word: str, language: str | None, iri: str, vocabulary: Vocabulary) -> str:
    word = " ".join(normalize("NFC", word).split())
    if not (word.strip("* ") and word.isprintable()) or len(word) > MAX_WORD_LENGTH or "," in word:
        raise GetessError(f"A label is one word or phrase of up to {MAX_WORD_LENGTH} characters, without a comma.")
    if language and not re.fullmatch("[a-z]{2}", language):
        raise GetessError('Give the language as two letters, such as "de" or "en", or leave it out.')
    for known in vocabulary.ontology.words:
        is_the_same = known.text.casefold() == word.casefold() and known.language in (None, language or known.language)
        if is_the_same and known.term == iri and known.use in (Use.CONCEPT, Use.INDICATOR):
            raise GetessError(
                f'"{word}" is already a label of {vocabulary.name(iri)}. getess explain tells why it gave no fact.'
            )
    return word


def _chosen(files: dict[str, Path], name: str | None, iri: str) -> str:
    """Unless one is named, the file that speaks of the term."""
    if not files:
        raise GetessError("There is no file of your own for labels. Start getess serve with --label-file FILE.")
    if name is not None and name not in files:
        raise GetessError(f'"{name}" is none of your files. Choose from: {", ".join(files)}.')
    speaking = (one for one, path in files.items() if _speaks_of(path, iri))
    return name or next(speaking, next(iter(files)))


def _speaks_of(path: Path, iri: str) -> bool:
    return any(str(subject) == iri for subject, _, _ in read_ontology_file(path).lines)


def _lines(
    path: Path, iri: str, annotation: str, literal: str, domains: Sequence[str], vocabulary: Vocabulary
) -> list[str]:
    """The statement, after what it needs for the file to load without the other domains too."""
    content, lines = read_ontology_file(path), []
    prefixes = dict(content.prefixes)

    def name(term: str) -> str:
        prefix = vocabulary.name(term).partition(":")[0]
        if short_name(term, prefixes) == term and prefix not in prefixes and prefix in vocabulary.prefixes:
            prefixes[prefix] = vocabulary.prefixes[prefix]
            lines.append(f"@prefix {prefix}: <{prefixes[prefix]}> .")
        short = short_name(term, prefixes)
        return short if re.fullmatch(r"[\w-]*:[A-Za-z][A-Za-z0-9_-]*", short) else f"<{term}>"

    homes = [d for d in find_domains(domains) if any(_speaks_of(file, iri) for file in d.ontologies)]
    if homes and homes[0].is_built_in and homes[0].name != CORE:
        home = terms.PROJECT + homes[0].name
        if not any(str(p) == terms.OWL + "imports" and str(o).rstrip("#/") == home for _, p, o in content.lines):
            lines.append(f"<> {name(terms.OWL + 'imports')} <{home}> .")
    statement = f"{name(iri)} {name(annotation)} {literal} ."
    return [*lines, statement]


def _append(path: Path, lines: Sequence[str], domains: Sequence[str], iri: str, word: str) -> None:
    """Turtle is UTF-8, and a byte order mark stays where it is."""
    with path.open("r+b") as file:  # Replacing a file would not ask whether it may be written.
        old = file.read()
    end = found[0] if (found := re.search(rb"\r\n?|\n", old)) else b"\n"
    gap = b"" if old.endswith((b"\n", b"\r")) or not old else end
    _replace(path, old + gap + b"".join(line.encode() + end for line in lines))
    try:
        words = load_knowledge(domains).ontology.words
        if not any(known.term == iri and plain(known.text) == plain(word) for known in words):
            raise GetessError("The term's words are not searched for.")
    except BaseException as error:
        _replace(path, old)
        if isinstance(error, GetessError):
            raise GetessError(f"The label was not added, and {path.name} is as it was. {error}") from None
        raise


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".getess-{uuid4().hex}")
    try:
        with durable(draft) as out:
            shutil.copymode(path, draft)
            out.write(data)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
