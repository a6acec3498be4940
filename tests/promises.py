"""What scripts may rely on, one promise a line. `python -m tests.promises` adds the new ones to promises.txt."""

import dataclasses
import inspect
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from typing import Unpack, get_args, get_origin

import click
from pyoxigraph import NamedNode, RdfFormat, parse

import getess
from getess import cli
from getess.export.write import FORMATS
from getess.knowledge.domains import ONTOLOGY_FOLDER
from getess.store import vocabulary
from getess.store.catalogue import all_prefixes
from getess.store.embedded import EmbeddedStore
from getess.store.views import find_views, view_rows
from getess.web.app import make_app
from getess.web.service import Service

LIST = Path(__file__).with_suffix(".txt")
RENEW = "python -m tests.promises"
_HEAD = f"# What scripts may rely on. Never change or remove a line. To add the new ones: {RENEW}\n"

# The public calls give these, and the docs name their attributes, but nobody imports or makes them.
_RESULTS = {
    "abstracts.model": ["Filing"],
    "gather.capture": ["Problem"],
    "review.corrections": ["Correction"],
    "review.importing": ["Imported"],
    "review.queue": ["Doubt"],
    "run.topics.front": ["Topics"],
    "search.forms.hidden_web": ["FormAnswer"],
    "search.forms.sources": ["SearchForm"],
    "search.model": ["Hit", "Hits"],
    "store.forgetting": ["Forgetting", "Held"],
}


def listed():
    return {line for line in LIST.read_text("utf-8").splitlines() if line and not line.startswith("#")}


def kept():
    return {*_python(), *_commands(), *_routes(), *_views(), *_terms()}


def _python():
    for name in getess.__all__:
        yield f"python {name}"
        public = getattr(getess, name)
        if not (inspect.isclass(public) and issubclass(public, Exception)):
            yield from _parameters(name, public)
        if inspect.isclass(public):
            yield from _members(public)
    for module, names in _RESULTS.items():
        for name in names:
            yield from _members(getattr(import_module(f"getess.{module}"), name))


def _members(class_):
    fields = [field.name for field in dataclasses.fields(class_)] if dataclasses.is_dataclass(class_) else []
    for name in {*fields, *vars(class_)}:
        if not name.startswith("_"):
            yield f"python {class_.__name__}.{name}"
            if inspect.isfunction(member := getattr(class_, name, None)):
                yield from _parameters(f"{class_.__name__}.{name}", member)


def _parameters(name, function):
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    required = [one.name for one in parameters if one.default is one.empty and "VAR" not in one.kind.name]
    yield f"python {name}() requires {', '.join(required) or 'nothing'}"
    for place, one in enumerate(parameters, 1):
        default = "" if one.default is one.empty else f", by default {one.default!r}"
        if one.kind is one.VAR_POSITIONAL:
            yield f"python {name}() takes any number of arguments from place {place}"
        elif one.kind is one.KEYWORD_ONLY:
            yield f"python {name}() takes the keyword {one.name}{default}"
        elif one.kind is not one.VAR_KEYWORD:
            yield f"python {name}() takes {one.name} in place {place}{default}"
        elif get_origin(one.annotation) is Unpack:
            [keywords] = get_args(one.annotation)
            yield from (f"python {name}() takes the keyword {key}" for key in keywords.__annotations__)


def commands():
    """Each with the words that call it."""
    with redirect_stdout(StringIO()):
        cli._run(["--help"])  # It adds the commands to their group.
    found = [("getess", import_module("getess.cli.commands").getess)]
    for words, command in found:
        found += [(f"{words} {name}", below) for name, below in getattr(command, "commands", {}).items()]
    return found


def _commands():
    yield from (f"format {name}" for name in FORMATS)
    for words, command in commands():
        arguments = [one for one in command.params if isinstance(one, click.Argument)]
        options = [one for one in command.params if isinstance(one, click.Option)]
        required = [f"argument {place}" for place, one in enumerate(arguments, 1) if one.required]
        required += sorted(one.opts[0] for one in options if one.required)
        yield f"command {words}: requires {', '.join(required) or 'nothing'}"
        for place, one in enumerate(arguments, 1):
            yield f"command {words}: argument {place}" + ", and any number more" * (one.nargs < 0)
        for one in options:
            for flag in (*one.opts, *one.secondary_opts):
                yield f"command {words}: {flag}" + " VALUE" * (not one.is_flag) + ", repeatable" * one.multiple
                yield from (f"command {words}: {flag} {choice}" for choice in getattr(one.type, "choices", ()))


def _routes():
    service = Service(EmbeddedStore(None))
    try:
        description = make_app(service).openapi()
    finally:
        service.close()
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            yield (route := f"route {path} {method.upper()}")
            yield from (f"{route}: takes {one['name']}" for one in operation.get("parameters", ()))
            for body in operation.get("requestBody", {}).get("content", {}).values():
                schema = body.get("schema", {})
                schema = description["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)
                yield from (f"{route}: takes {name} in its body" for name in schema.get("properties", ()))


def _views():
    snapshot = EmbeddedStore(None).snapshot()
    for name, view in find_views().items():
        for column in view_rows(snapshot, name).columns:
            yield f"view {name}: {column}" + "[]" * (column in view.declared("lists"))


def _terms():
    prefixes = all_prefixes({})
    yield from (f"prefix {name}: {namespace}" for name, namespace in prefixes.items())
    files = ONTOLOGY_FOLDER.glob("*/*.ttl")
    nodes = {triple.subject for path in files for triple in parse(path=path, format=RdfFormat.TURTLE)}
    for iri in {node.value for node in (*nodes, *vars(vocabulary).values()) if isinstance(node, NamedNode)}:
        short = (f"{name}:{iri.removeprefix(start)}" for name, start in prefixes.items() if iri.startswith(start))
        yield f"term {min(short, default=iri)}"


if __name__ == "__main__":
    before, now = listed(), kept()
    LIST.write_text(_HEAD + "".join(f"{line}\n" for line in sorted(before | now)), "utf-8")
    print(f"Added {len(now - before)} promises to {LIST.name}.")
    if before - now:
        raise SystemExit("\n".join(["These are broken, and stay on the list:", *sorted(before - now)]))
