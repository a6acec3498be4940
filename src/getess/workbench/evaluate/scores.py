"""The outcome of an evaluation: a verdict on each value and row, and the figures that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    """One value stands in the place of another. It counts against precision and against recall."""
    MISSING = "missing"
    SPURIOUS = "spurious"


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    site: str
    row: str
    """What the labels call it, or else the view."""
    column: str | None = None
    """None for the verdict on the row itself."""
    expected: str | None = None
    found: str | None = None
    line: int | None = None
    """In the file of labels."""
    unpaired: bool = False
    """The value is missing or spurious because its whole row is."""


@dataclass(frozen=True, slots=True)
class Counts:
    right: int
    wrong: int
    missing: int
    spurious: int

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> "Counts":
        counted = Counter(verdict.outcome for verdict in verdicts)
        return cls(**{outcome.value: counted[outcome] for outcome in Outcome})

    @property
    def precision(self) -> float | None:
        return _share(self.right, self.wrong + self.spurious)

    @property
    def recall(self) -> float | None:
        return _share(self.right, self.wrong + self.missing)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.right, 2 * self.wrong + self.missing + self.spurious)


@dataclass(frozen=True, slots=True)
class Figures:
    columns: dict[str, Counts]
    rows: Counts
    overall: Counts
    """Of all values together."""


@dataclass(frozen=True, slots=True)
class Score:
    view: str
    sites: tuple[str, ...]
    columns: tuple[str, ...]
    unscored: tuple[str, ...]
    """The bookkeeping columns among the labels."""
    verdicts: tuple[Verdict, ...]

    def figures(self) -> Figures:
        by_column: dict[str | None, list[Verdict]] = defaultdict(list)
        for verdict in self.verdicts:
            by_column[verdict.column].append(verdict)
        return Figures(
            {column: Counts.of(by_column[column]) for column in self.columns},
            Counts.of(by_column[None]),
            Counts.of(verdict for verdict in self.verdicts if verdict.column),
        )

    def errors(self) -> list[Verdict]:
        """A missing or spurious row stands for its values."""
        return [verdict for verdict in self.verdicts if verdict.outcome is not Outcome.RIGHT and not verdict.unpaired]


def _share(good: int, bad: int) -> float | None:
    return good / (good + bad) if good + bad else None
