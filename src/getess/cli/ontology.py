"""The commands for writing a domain."""

import shlex
import sys
from pathlib import Path

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say

_paths = click.argument("paths", metavar="[PATH]...", nargs=-1)
_syntax = click.option(
    "--format", type=click.Choice(["turtle", "rdfxml", "ntriples", "jsonld"]), default="turtle", show_default=True
)


@getess.group()
def ontology() -> None:
    """Start, check, extend and export a domain."""


@ontology.command()
@click.argument("name", type=click.Path(path_type=Path))
def new(name: Path) -> None:
    """Write a small working domain into the folder NAME, with a sample page, a view and labels."""
    from getess.workbench.new import write_domain

    written = write_domain(name)
    folder, pages = shlex.quote(str(name)), shlex.quote(str(name / "pages"))
    say(
        *(f"Wrote {path}" for path in written),
        "",
        "Try it, then put in your own pages and words:",
        f"  getess extract {pages} --domain {folder} --view {name.resolve().name}",
        f"  getess explain {pages} --domain {folder}",
        f"  getess ontology check {folder}",
        f"  getess evaluate {folder}",
    )


@ontology.command()
@_paths
@options.domains
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--no-reasoner", is_flag=True, help="Leave out the check of OWL consistency, which needs Java.")
def check(paths: tuple[str, ...], domains: tuple[str, ...], format: str, strict: bool, no_reasoner: bool) -> int:
    """Find mistakes in a domain, each with its file, line and remedy.

    A PATH is what --domain takes. Without any, the built-in domains are checked. The exit status is 1 for an error.
    """
    from getess.workbench.check import report
    from getess.workbench.check.run import check_domains

    findings = check_domains([*domains, *paths], reasoner=not no_reasoner)
    for line in (report.as_text if format == "text" else report.as_jsonl)(findings):
        print(line, flush=True)
    say(report.summary(findings))
    return int(any(one.severity == "error" or (strict and one.severity == "warning") for one in findings))


@ontology.command()
@_paths
@options.domains
@_syntax
def export(paths: tuple[str, ...], domains: tuple[str, ...], format: str) -> None:
    """Print the active ontology as one file: the core, the domains and their imports."""
    from getess.workbench.publish import compile_for_others, serialised, whole_ontology

    sys.stdout.buffer.write(serialised(whole_ontology(compile_for_others([*domains, *paths])), format))


@ontology.command()
@_paths
@options.domains
@_syntax
def shapes(paths: tuple[str, ...], domains: tuple[str, ...], format: str) -> None:
    """Print SHACL shapes with which exported facts can be validated."""
    from getess.workbench.publish import compile_for_others, serialised
    from getess.workbench.shapes import derive_shapes

    sys.stdout.buffer.write(serialised(derive_shapes(compile_for_others([*domains, *paths])), format))
