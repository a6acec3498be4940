"""JSON-LD in the shape that its users expect. Oxigraph writes it expanded, with rdf:type in place of @type."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, Quad, Triple

from getess.knowledge.terms import SCHEMA, TYPE, XSD


def write_jsonld(triples: Iterable[Quad | Triple], out: BinaryIO) -> None:
    """One node a line. The context is inline, so that a reader has nothing to fetch."""
    out.write(f'{{"@context": {{"@vocab": "{SCHEMA}"}}, "@graph": ['.encode())
    for number, (subject, about) in enumerate(groupby(triples, key=lambda triple: triple.subject)):
        members: dict[str, list[object]] = {}
        for triple in about:
            if triple.predicate.value == TYPE and isinstance(triple.object, NamedNode):
                members.setdefault("@type", []).append(_short(triple.object.value))
            else:
                members.setdefault(_short(triple.predicate.value), []).append(_value(triple.object))
        node = {"@id": _id(subject)} | {key: values if values[1:] else values[0] for key, values in members.items()}
        out.write(f"{',' if number else ''}\n{json.dumps(node, ensure_ascii=False)}".encode())
    out.write(b"\n]}\n")


def _short(iri: str) -> str:
    name = iri.removeprefix(SCHEMA)
    return name if name.isalnum() else iri


def _id(node: object) -> str:
    return node.value if isinstance(node, NamedNode) else str(node)


def _value(node: object) -> object:
    if not isinstance(node, Literal):
        return {"@id": _id(node)}
    if node.language:
        return {"@value": node.value, "@language": node.language}
    if node.datatype.value == XSD + "string":
        return node.value
    # Not a JSON number: one with a fraction would be read as xsd:double.
    return {"@value": node.value, "@type": node.datatype.value}
