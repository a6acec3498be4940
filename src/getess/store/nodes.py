"""Python values as RDF terms, and back. Everything that enters a store is cleaned here, once."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from hashlib import blake2b
from urllib.parse import quote, unquote

from pyoxigraph import Literal, NamedNode

from getess.abstracts.model import Ref, Value
from getess.knowledge.terms import DEFAULT_BASE_IRI, PROJECT, XSD

_TOPICS = PROJECT + "topic/"
_DECIMAL = NamedNode(XSD + "decimal")
_DATE = NamedNode(XSD + "date")
_DATE_TIME = NamedNode(XSD + "dateTime")
_TIME = NamedNode(XSD + "time")
_CALENDAR_TYPES: dict[str, type[date | time]] = {"date": date, "dateTime": datetime, "time": time}
_LARGEST_OFFSET = timedelta(hours=14)
_SCORE_DIGITS = 4

# What XML 1.0 cannot hold or does not keep (a carriage return), and the controls that a terminal obeys.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Replace each unwritable character by one other, so that offsets into the text still hold."""
    return _UNWRITABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def string(text: str) -> Literal:
    return Literal(clean(text))


def iri(text: str) -> NamedNode:
    """The text itself if it is an IRI, else the nearest thing that is."""
    try:
        return NamedNode(text)
    except ValueError:
        pass
    try:
        return NamedNode(quote(text, safe="%/:?#@!$&'()*+,;=", errors="surrogatepass"))
    except ValueError:
        return NamedNode("urn:getess:invalid:" + quote(text, safe="", errors="surrogatepass"))


def site_node(name: str) -> NamedNode:
    """The site in the default graph, and the name of the graph that holds its evidence."""
    return NamedNode(DEFAULT_BASE_IRI + quote(clean(name), safe=":"))


def tree_node(name: str) -> NamedNode:
    return NamedNode(_TOPICS + quote(clean(name), safe=""))


def tree_name(node: str) -> str:
    return unquote(node.removeprefix(_TOPICS))


def topic_node(tree: str, path: str) -> NamedNode:
    return NamedNode(f"{tree_node(tree).value}/{quote(clean(path))}")


def minted(site: NamedNode, kind: str, *content: object) -> NamedNode:
    """An IRI that follows from what it names, where a blank node would differ from run to run."""
    return NamedNode(f"{site.value}#{kind}-{digest(map(str, content))}")


def digest(content: Iterable[str]) -> str:
    return blake2b("\0".join(content).encode(errors="surrogatepass"), digest_size=10).hexdigest()


def score(number: float) -> Literal:
    """Rounded, so that the order in which floats were added never shows."""
    return _decimal(Decimal(f"{number:.{_SCORE_DIGITS}f}"))


def moment(instant: datetime) -> Literal:
    return _calendar(instant.astimezone(UTC))


def iso(value: date | time) -> str:
    """The form in which XML Schema writes it."""
    if isinstance(value, datetime):
        offset = value.utcoffset() or timedelta()
        # XML Schema has no such offsets, though time zones had them before they were standardised.
        if offset % timedelta(minutes=1) or abs(offset) > _LARGEST_OFFSET:
            value = value.astimezone(UTC)
    return value.isoformat().replace("+00:00", "Z")


def term(value: Value) -> NamedNode | Literal:
    if isinstance(value, Ref):
        return iri(value.iri)
    if isinstance(value, Decimal):
        return _decimal(value)
    if isinstance(value, date | time):
        return _calendar(value)
    return string(value) if isinstance(value, str) else Literal(value)


def value_of(node: NamedNode | Literal) -> Value:
    """The inverse of `term`. A literal of any other datatype gives its lexical form."""
    if isinstance(node, NamedNode):
        return Ref(node.value)
    datatype = node.datatype.value.removeprefix(XSD)
    if datatype == "boolean":
        return node.value in ("true", "1")
    if datatype == "integer" and re.fullmatch(r"[+-]?[0-9]{1,100}", node.value):
        return int(node.value)
    if datatype == "decimal" and re.fullmatch(r"[+-]?(?:[0-9]*\.)?[0-9]+", node.value):
        return Decimal(node.value)
    if datatype in _CALENDAR_TYPES:
        with suppress(ValueError):
            return _CALENDAR_TYPES[datatype].fromisoformat(node.value)
    return node.value


def _calendar(value: date | time) -> Literal:
    datatype = _DATE_TIME if isinstance(value, datetime) else _DATE if isinstance(value, date) else _TIME
    return Literal(iso(value), datatype=datatype)


def _decimal(number: Decimal) -> Literal:
    # 95.0 and 95.00 are one value, and must be one term before an IRI is minted from it.
    return Literal(format(number.normalize(), "f"), datatype=_DECIMAL)
