"""Read one file of Turtle or RDF/XML, and keep the line of each statement."""

import logging
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, MutableSequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, Self, TypeAlias
from xml.sax import SAXParseException

from rdflib import Graph, URIRef
from rdflib.exceptions import ParserError
from rdflib.parser import InputSource
from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink, SinkParser
from rdflib.plugins.parsers.rdfxml import create_parser
from rdflib.term import Node

from getess.knowledge.findings import Finding, Mistakes, Position

Triple: TypeAlias = tuple[Node, Node, Node]

_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!|(?:\w+:)?(?:RDF|Ontology)\s)|\xff\xfe<\0|\xfe\xff\0<")
_OTHER_SYNTAXES = {
    "OWL/XML": re.compile(rb"<Ontology\s[^<>]*(?:ontologyIRI=|/>)|<Declaration>"),
    "OWL functional syntax": re.compile(rb"^(?:Prefix|Ontology)\(", re.MULTILINE),
    "Manchester syntax": re.compile(rb"^(?:Prefix|Ontology): ", re.MULTILINE),
    "JSON-LD": re.compile(rb'\A\s*(?:\[\s*)?\{\s*"'),
}
_NOT_IN_AN_IRI = re.compile(r'[\0- <>"{}|\\^`]')
_PUNCTUATION = 'Look for a missing ".", ";" or quotation mark here or in the line before.'


class OtherSyntax(Mistakes):
    """The file may be sound, in a syntax that is not read."""


@dataclass(frozen=True, eq=False)
class OntologyFile:
    path: Path
    lines: Mapping[Triple, int]
    """Its statements in the order of reading, each with its line."""
    prefixes: Mapping[str, str]


def read_ontology_file(path: Path) -> OntologyFile:
    """Raises Mistakes."""
    try:
        return _parse(path, path.resolve().as_uri(), path.read_bytes())
    except OSError as error:
        raise _unreadable(path, None, f"this cannot be read: {error.strerror}.", "Check the file's rights.") from error


@lru_cache(maxsize=64)
def _parse(path: Path, base: str, data: bytes) -> OntologyFile:
    sink, is_xml = _Sink(), _XML.match(data)
    if is_xml:  # OWL/XML can pass for RDF/XML with another meaning.
        _refuse_other_syntaxes(path, data)
    with _rdflib_hushed():
        prefixes = (_parse_xml if is_xml else _parse_turtle)(path, base, data, sink)
    return OntologyFile(path, sink.lines, prefixes)


def has_invalid_iri(triple: Triple) -> bool:
    return any(isinstance(node, URIRef) and _NOT_IN_AN_IRI.search(node) for node in triple)


def _refuse_other_syntaxes(path: Path, data: bytes) -> None:
    for syntax, sign in _OTHER_SYNTAXES.items():
        if sign.search(data):
            remedy = "Save it as Turtle or RDF/XML; in Protégé that is File > Save as."
            message = f"this is {syntax}, which getess does not read."
            raise OtherSyntax(Finding("syntax", Position(path), message, remedy)) from None


def _parse_turtle(path: Path, base: str, data: bytes, sink: "_Sink") -> dict[str, str]:
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _unreadable(path, line, "this is not UTF-8.", "Save the file in that encoding.") from error
    parser = _Turtle(sink, base, text)
    try:
        parser.loadBuf(text)
    except BadSyntax as error:
        _refuse_other_syntaxes(path, data)
        cause = " ".join(error._why.split()).rstrip(".")
        prefix = re.match(r'Prefix "(.*)" not bound', cause)
        remedy = f"Declare it at the top: @prefix {prefix[1]} <...> ." if prefix else _PUNCTUATION
        line = parser.line_at(error._i if error._i >= 0 else parser.last_verb)
        raise _unreadable(path, line, f"this is not valid Turtle: {cause}.", remedy) from error
    except Exception as error:  # rdflib has many answers to a cut-off file, the plain Exception among them.
        remedy = "Look for an unclosed quotation mark or bracket, or a wrong language tag, from this line on."
        raise _unreadable(path, parser.line_at(parser.last_verb), "this is not valid Turtle.", remedy) from error
    return {prefix: str(namespace) for prefix, namespace in parser._bindings.items()}


def _parse_xml(path: Path, base: str, data: bytes, sink: "_Sink") -> dict[str, str]:
    source = InputSource(base)
    source.setByteStream(BytesIO(data))  # The declaration names the encoding.
    parser: Any = create_parser(source, sink)
    sink.line_of = lambda triple: parser.getLineNumber()
    try:
        parser.parse(source)
    except (SAXParseException, ParserError, ValueError, LookupError) as error:
        located = re.match(r".*?:(\d+):\d+: (.*)", str(error), re.DOTALL)
        line, cause = (int(located[1]), located[2]) if located else (None, str(error))
        remedy = "Correct the XML here, or save the file again from your editor."
        raise _unreadable(path, line, f"this is not valid RDF/XML: {cause}.", remedy) from error
    return {prefix: str(namespace) for prefix, namespace in sink.namespaces() if prefix != "xml"}


class _Sink(Graph):
    def __init__(self) -> None:
        super().__init__(bind_namespaces="none")
        self.lines: dict[Triple, int] = {}
        self.line_of: Callable[[Triple], int] = lambda triple: 0

    def add(self, triple: Triple) -> Self:
        self.lines.setdefault(triple, self.line_of(triple))
        return self


class _Turtle(SinkParser):
    """A statement stands where its predicate does. rdflib's own count of lines grows whenever it backtracks."""

    def __init__(self, sink: _Sink, base: str, text: str) -> None:
        super().__init__(RDFSink(sink), baseURI=base, turtle=True)
        self._breaks = [found.start() for found in re.finditer("\n", text.rstrip())]
        self._verbs: dict[object, int] = {}
        self.last_verb = 0
        sink.line_of = lambda triple: self.line_at(self._verbs.get(triple[1], self.last_verb))

    def verb(self, argstr: str, i: int, res: MutableSequence[Any]) -> int:
        end = super().verb(argstr, i, res)
        if end >= 0:
            self._verbs[self._store.normalise(None, res[-1][1])] = self.last_verb = end
        return end

    def line_at(self, offset: int) -> int:
        return bisect_left(self._breaks, offset) + 1


@contextmanager
def _rdflib_hushed() -> Iterator[None]:
    """It logs a traceback for a literal that does not fit its datatype. The checks word such things themselves."""
    logger = logging.getLogger("rdflib.term")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _unreadable(path: Path, line: int | None, message: str, remedy: str) -> Mistakes:
    return Mistakes(Finding("syntax", Position(path, line), message, remedy))
