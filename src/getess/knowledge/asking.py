"""What an ontology says for questions alone. Extraction never sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rdflib import Graph, Literal, Namespace
from rdflib.term import Node

from getess.knowledge import terms

GX = Namespace(terms.GX)


@dataclass(frozen=True, slots=True)
class AskedKind:
    """The things of a class that nothing marks as something else."""

    concept: str
    but_not: tuple[tuple[str, tuple[str, ...]], ...]
    """Properties, each with the words that rule a thing out where a value holds one."""


@dataclass(frozen=True, slots=True)
class AskedWord:
    text: str
    language: str | None
    term: str | AskedKind


@dataclass(frozen=True, slots=True)
class Asking:
    words: tuple[AskedWord, ...] = ()
    unless_asked: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For some properties, the values that leave a thing or an amount out of an answer."""


def read_asking(graph: Graph, classes: list[Node], properties: list[Node]) -> Asking:
    owners: dict[Node, str | AskedKind] = {node: str(node) for node in (*classes, *properties, GX.source)}
    for node in classes:
        for kind in graph.objects(node, GX.askedKind):
            but_not = (
                (
                    str(prop),
                    tuple(word for words in sorted(graph.objects(rule, GX.value), key=str) for word in _split(words)),
                )
                for rule in graph.objects(kind, GX.butNot)
                for prop in graph.objects(rule, GX.fact)
            )
            owners[kind] = AskedKind(str(node), tuple(sorted(but_not)))
    words = (
        AskedWord(text, listed.language and listed.language.partition("-")[0].lower(), term)
        for node, term in owners.items()
        for listed in sorted(graph.objects(node, GX.askedAs), key=str)
        if isinstance(listed, Literal)
        for text in _split(listed)
    )
    hidden = {str(node): tuple(sorted(map(str, graph.objects(node, GX.unlessAsked)))) for node in properties}
    return Asking(tuple(words), {prop: values for prop, values in hidden.items() if values})


def _split(words: Node) -> list[str]:
    return [" ".join(word.split()) for word in str(words).split(",") if word.strip()]
