"""A run as the user follows it: a line for each problem, and on a terminal a progress bar below them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from getess.cli.console import say
from getess.gather.capture import Problem, printable
from getess.run.report import Listener


class _Lines(Listener):
    def problem(self, problem: Problem) -> None:
        say(str(problem))

    def remark(self, text: str) -> None:
        say(text)


class _Bar(Listener):
    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Finding pages", total=None)

    def progress(self, done: int, total: int) -> None:
        self._bar.update(self._task, description="Reading pages", completed=done, total=total)

    def sites(self, done: int, total: int) -> None:
        self._bar.update(self._task, description="Visiting sites", completed=done, total=total)

    def requests(self, done: int, total: int, found: int) -> None:
        self._bar.update(self._task, description=f"{found:,} on topic; requests", completed=done, total=total)

    def remark(self, text: str) -> None:
        self._bar.console.out(printable(text), highlight=False)

    def problem(self, problem: Problem) -> None:
        self._bar.console.out(str(problem), highlight=False)


@contextmanager
def showing_progress() -> Iterator[Listener]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # With the stream named, the bar still reaches the terminal while a library's own output is being silenced.
    console = Console(file=sys.stderr)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        yield _Bar(bar)
