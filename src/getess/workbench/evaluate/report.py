"""An evaluation as text for people, or as JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from getess.gather.capture import printable
from getess.knowledge.plural import counted
from getess.workbench.evaluate.changes import Changes, find_changes
from getess.workbench.evaluate.scores import Counts, Figures, Outcome, Score, Verdict

MAX_SHOWN_LENGTH = 100
_FIGURES = ("precision", "recall", "f1")
_ROWS, _OVERALL = "(rows)", "(overall)"


def as_text(scores: Sequence[Score], earlier: Mapping[str, Score], limit: int) -> str:
    """`limit` is for each list, and 0 lifts it."""
    parts = ("\n".join(map(printable, _view(score, _changes(score, earlier), limit))) for score in scores)
    return "\n\n".join(parts) + "\n"


def as_json(scores: Sequence[Score], earlier: Mapping[str, Score]) -> str:
    views = {}
    for score in scores:
        changes = _changes(score, earlier)
        views[score.view] = {
            "sites": score.sites,
            "unscored": score.unscored,
            **_figures_json(score.figures()),
            "errors": _errors_json(score.errors()),
            "since": changes
            and {
                **_figures_json(changes.before),
                "newly_right": _errors_json(changes.newly_right),
                "newly_wrong": _errors_json(changes.newly_wrong),
                "labels_differ": changes.labels_differ,
            },
        }
    return json.dumps({"views": views}, ensure_ascii=False, indent=2) + "\n"


def _changes(score: Score, earlier: Mapping[str, Score]) -> Changes | None:
    return find_changes(earlier[score.view], score) if score.view in earlier else None


def _figures_json(figures: Figures) -> dict[str, object]:
    def one(counts: Counts) -> dict[str, object]:
        return {name: getattr(counts, name) for name in _FIGURES} | asdict(counts)

    columns = {column: one(counts) for column, counts in figures.columns.items()}
    return {"columns": columns, "rows": one(figures.rows), "overall": one(figures.overall)}


def _errors_json(errors: Sequence[Verdict]) -> list[dict[str, object]]:
    return [{name: value for name, value in asdict(error).items() if name != "unpaired"} for error in errors]


def _view(score: Score, changes: Changes | None, limit: int) -> Iterator[str]:
    unscored = f"; not scored: {', '.join(score.unscored)}" if score.unscored else ""
    yield f"{score.view}: {counted(len(score.sites), 'site')}{unscored}"
    yield ""
    yield from _table(_named(score.figures()), _named(changes.before) if changes else {})
    errors = score.errors()
    yield from _list("Errors", errors, limit) if errors else ["", "No errors."]
    if changes:
        yield from _list("Newly right", changes.newly_right, limit, tense="was ")
        yield from _list("Newly wrong", changes.newly_wrong, limit)
        if not changes.newly_right and not changes.newly_wrong:
            yield from ("", "Nothing became right or wrong since the saved run.")
        if changes.labels_differ:
            yield from ("", "The labels differ from those of the saved run, which also moves the figures.")


def _named(figures: Figures) -> dict[str, Counts]:
    return {**figures.columns, _ROWS: figures.rows, _OVERALL: figures.overall}


def _table(now: Mapping[str, Counts], before: Mapping[str, Counts]) -> Iterator[str]:
    rows = [["column", "precision", "recall", "F1", *Outcome]]
    for name, counts in now.items():
        figures = [_figure(getattr(counts, key), getattr(before.get(name), key, None)) for key in _FIGURES]
        rows.append([name, *figures, *map(str, asdict(counts).values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["─" * width for width in widths])
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(cell.ljust(width) if n <= len(_FIGURES) else cell.rjust(width) for n, (cell, width) in cells)


def _figure(now: float | None, before: float | None) -> str:
    if now is None:
        return "-"
    return f"{now:.3f}" if before is None or now == before else f"{now:.3f} ({now - before:+.3f})"


def _list(heading: str, errors: Sequence[Verdict], limit: int, tense: str = "") -> Iterator[str]:
    if not errors:
        return
    yield from ("", f"{heading} ({len(errors):,})")
    last = None
    for error in errors[: limit or None]:
        if last != (last := (error.site, error.row, error.line)):
            name = ": ".join(filter(None, (error.site, _short(error.row))))
            yield f"  {name}" + (f" (line {error.line})" if error.line and not tense else "")
        yield f"    {tense}{error.outcome} {_detail(error)}"
    if limit and len(errors) > limit:
        yield f"  … and {len(errors) - limit:,} more; --limit 0 shows all."


def _detail(error: Verdict) -> str:
    if not error.column:
        return "row"
    if error.outcome is Outcome.WRONG:
        return f'{error.column}: "{_short(error.found)}" instead of "{_short(error.expected)}"'
    return f'{error.column}: "{_short(error.expected or error.found)}"'


def _short(text: str | None) -> str:
    return text[: MAX_SHOWN_LENGTH - 1] + "…" if text and len(text) > MAX_SHOWN_LENGTH else text or ""
