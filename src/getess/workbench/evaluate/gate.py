"""The figures that a run must reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from getess.errors import GetessError
from getess.knowledge.findings import suggest
from getess.workbench.evaluate.scores import Score


@dataclass(frozen=True, slots=True)
class Requirement:
    f1: float
    column: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        column, _, figure = text.rpartition("=")
        try:
            f1 = float(figure.replace(",", "."))
        except ValueError:
            f1 = -1
        if not 0 <= f1 <= 1:
            raise GetessError(f'--require takes an F1 from 0 to 1, such as 0.9 or name=0.95, not "{text}".')
        return cls(f1, column.strip() or None)

    def shortfalls(self, scores: Sequence[Score]) -> Iterator[str]:
        columns = {column for score in scores for column in score.columns}
        if self.column and self.column not in columns:
            raise GetessError(f'--require: no column "{self.column}" is scored.{suggest(self.column, columns)}')
        for score in scores:
            figures = score.figures()
            # Labels that only deny rows have no values to go by.
            overall = figures.rows if figures.overall.f1 is None else figures.overall
            counts = figures.columns.get(self.column) if self.column else overall
            if counts and counts.f1 is not None and counts.f1 < self.f1:
                what = f"{self.column} in {score.view}" if self.column else score.view
                yield f"The F1 of {what} is {counts.f1:.4f}, below the required {self.f1:g}."
