"""The commands for tables."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError, PageError
from getess.knowledge.plural import counted

if TYPE_CHECKING:
    from getess.gather.sources import Index
    from getess.structure.tables import Table
    from getess.structure.tables.classifier.model import TableModel
    from getess.structure.tables.training.comparison import Score


@getess.command()
@options.sources
@click.option("--format", type=click.Choice(["text", "jsonl", "csv"]), default="text", show_default=True)
@click.option(
    "--table-model", "model", metavar="FILE", help="A model from train-tables, in the place of the shipped one."
)
@options.base_url
def tables(sources: tuple[str, ...], format: str, model: str | None, base_url: str | None) -> int:
    """Print the tables of pages: type, headers and cells.

    A SOURCE is an HTML file, a folder of saved pages, a WARC archive, or - for standard input.
    """
    from getess.export.page_tables import WRITERS
    from getess.gather.sources import index_sources
    from getess.gather.urls import typed_url
    from getess.run.settings import make_settings
    from getess.structure.tables.classifier.model import load_model

    try:
        base_url = None if base_url is None else typed_url(base_url)
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    table_model = None if model is None else load_model(model)
    with tempfile.TemporaryDirectory(prefix="getess-") as scratch:
        index = index_sources(sources, Path(scratch), base_url=base_url, fetch=make_settings().fetch)
        say(*map(str, index.problems))
        reader = _Reader(index, table_model)
        WRITERS[format](reader.tables(), sys.stdout.buffer)
    sys.stdout.flush()
    say(f"Read {counted(len(reader.read), 'page')}, found {counted(reader.found, 'table')}.")
    return int(any(reader.read.isdisjoint(pages) for pages in index.offered.values()))


class _Reader:
    def __init__(self, index: Index, model: TableModel | None) -> None:
        self._index, self._model = index, model
        self.read: set[tuple[str, str]] = set()
        self.found = 0

    def tables(self) -> Iterator[tuple[str, Table]]:
        """Every `<table>`; of lists and boxes, which abound, only those with content."""
        from getess.gather.urls import page_key
        from getess.structure.build import read_document
        from getess.structure.tables import Grid, TableType

        for capture in (capture for captures in self._index.sites.values() for capture in captures):
            try:
                document = read_document(capture.load(), table_model=self._model)
            except PageError as error:
                say(f"{capture.label}: {error}")
                continue
            self.read.add((capture.site, page_key(capture.url)))
            for table in Grid(document).tables():
                if table.index is not None or table.type is not TableType.LAYOUT:
                    self.found += 1
                    yield capture.url, table


@getess.command("train-tables")
@click.argument("labels", metavar="LABELS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--output", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Write the model here.")
@click.option("--compare", is_flag=True, help="Cross-validate each learner and set of features, by site.")
def train_tables(labels: tuple[Path, ...], output: Path | None, compare: bool) -> None:
    """Train a model that tells the types of tables.

    LABELS is a file with one JSON object to a line: {"label": "matrix", "html": "<table>...</table>"}, or with "file"
    and "index" in the place of "html". A label is layout, relation, entity, matrix or other.
    """
    if output is None and not compare:
        raise click.UsageError("Give --output FILE for the model, or --compare, or both.")
    if output and output.exists() and any(path.exists() and path.samefile(output) for path in labels):
        raise click.UsageError("--output names a file of labels, which would be lost.")

    from getess.structure.tables.training import comparison, learners
    from getess.structure.tables.training.examples import LABELS, read_examples

    examples = read_examples(labels)
    if output:
        model = learners.train(examples)
        try:
            output.write_bytes(model.to_json().encode())
        except OSError as error:
            raise GetessError(f"{output}: the model cannot be written: {error.strerror}.") from None
        learnt = {*model.layout_or_content.classes, *model.content_type.classes}
        if unseen := [label for label in LABELS if label not in learnt]:
            say(f"No example teaches {', '.join(unseen)}: only the rules can give these types.")
        decided = sum(example.plain is not None for example in examples)
        say(f"Learnt from {counted(len(examples) - decided, 'table')}; rules decide {decided:,} more. Wrote {output}.")
    if compare:
        _print_scores(list(comparison.compare(examples)))


def _print_scores(scores: Iterable[Score]) -> None:
    row = "{:<19}{:<17}{:<19}{:<14}{}".format
    print(row("learner", "features", "layout_or_content", "content_type", "matrices"))
    for score in scores:
        figures = (score.layout_or_content, score.content_type, score.matrices)
        print(row(score.learner, score.features, *("-" if figure is None else f"{figure:.3f}" for figure in figures)))
