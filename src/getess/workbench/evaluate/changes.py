"""What became right or wrong between two runs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from getess.workbench.evaluate.scores import Figures, Outcome, Score, Verdict

_Subject = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Changes:
    before: Figures
    newly_right: list[Verdict]
    """The errors that are gone, as they were."""
    newly_wrong: list[Verdict]
    labels_differ: bool


def find_changes(old: Score, new: Score) -> Changes:
    """A label that only one of the runs has is in neither list: nothing tells how the other would have fared."""
    # Without a column of sites, a missing row has no site, and gains one when it is found.
    by_site = all(verdict.site for score in (old, new) for verdict in score.verdicts)
    labels = [
        Counter(_subject(verdict, by_site) for verdict in score.verdicts if verdict.outcome is not Outcome.SPURIOUS)
        for score in (old, new)
    ]
    differ = labels[0] != labels[1] or (old.sites, old.columns) != (new.sites, new.columns)
    return Changes(old.figures(), _only_in(old, new, by_site), _only_in(new, old, by_site), differ)


def _only_in(score: Score, other: Score, by_site: bool) -> list[Verdict]:
    """The errors that the other run could have made too, and did not."""
    shared = Counter(_subject(verdict, by_site) for verdict in _failed(other.verdicts))
    right = {_subject(verdict, by_site) for verdict in other.verdicts if verdict.outcome is Outcome.RIGHT}
    sites, errors = {*other.sites, ""}, []
    for verdict in _failed(score.verdicts):
        subject = _subject(verdict, by_site)
        if shared[subject]:
            shared[subject] -= 1
        elif verdict.outcome is not Outcome.SPURIOUS:
            errors += [verdict] if subject in right else []
        elif verdict.site in sites and verdict.column in (*other.columns, None):
            errors.append(verdict)
    rows = {(verdict.site, verdict.row) for verdict in errors if not verdict.column}
    return [verdict for verdict in errors if not (verdict.unpaired and (verdict.site, verdict.row) in rows)]


def _failed(verdicts: Iterable[Verdict]) -> Iterable[Verdict]:
    return (verdict for verdict in verdicts if verdict.outcome is not Outcome.RIGHT)


def _subject(verdict: Verdict, by_site: bool) -> _Subject:
    """A label stays the same whatever is found in its place."""
    value = ("found", verdict.found) if verdict.outcome is Outcome.SPURIOUS else ("expected", verdict.expected)
    return (verdict.site if by_site else None, verdict.row, verdict.column, *value)
