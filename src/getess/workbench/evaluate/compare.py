"""One view against its labels, site by site."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from getess.errors import GetessError
from getess.gather.urls import site_spellings
from getess.knowledge.findings import suggest
from getess.store.query import Cell
from getess.store.snapshot import Snapshot
from getess.store.views import find_view, view_rows
from getess.workbench.evaluate.bookkeeping import bookkeeping
from getess.workbench.evaluate.columns import Column, Values
from getess.workbench.evaluate.pairing import pair_rows
from getess.workbench.evaluate.scores import Outcome, Score, Verdict
from getess.workbench.evaluate.sheets import SITE, Sheet, SheetRow
from getess.workbench.evaluate.typed import UnclearError

NAME_COLUMNS = ("name", "title")
MAX_NAME_PARTS = 3
_ALL_SITES = ""


@dataclass(frozen=True, slots=True)
class _Row:
    site: str
    name: str
    values: Mapping[str, Values]
    line: int | None = None


def compare(name: str, sheet: Sheet, snapshot: Snapshot) -> Score:
    view, table = find_view(name, snapshot.domains), view_rows(snapshot, name)
    declared = view.directives(table.columns)
    key = declared["key"] or [column for column in table.columns if column not in declared["lists"]]
    labelled = sheet.columns - {SITE}
    unscored = labelled & bookkeeping(table, view.query, key, sheet, snapshot)
    columns = {
        column: Column(
            [row[column] for row in table.rows],
            [row.cells.get(column) for row in sheet.rows],
            is_list=column in declared["lists"],
        )
        for column in table.columns
        if column in labelled - unscored
    }
    expected, found = _by_site(sheet, snapshot.site_names()), defaultdict(list)
    for row in table.rows:
        for site in [_ALL_SITES] if _ALL_SITES in expected else _sites(row):
            found[site].append(row)
    judge = _Judge(sheet, columns, key)
    return Score(
        view=name,
        sites=tuple(snapshot.site_names() if _ALL_SITES in expected else expected),
        columns=tuple(columns),
        unscored=tuple(column for column in table.columns if column in unscored),
        verdicts=tuple(verdict for site, rows in expected.items() for verdict in judge.site(site, rows, found[site])),
    )


def _by_site(sheet: Sheet, known: Collection[str]) -> dict[str, list[SheetRow]]:
    names, by_site = set(known), defaultdict[str, list[SheetRow]](list)
    has_sites = SITE in sheet.columns
    for row in sheet.rows:
        written, where = "".join(_sites(row.cells)[:1]).strip().lstrip("'"), f"{sheet.path}:{row.line}"
        if has_sites and not written:
            raise GetessError(f"{where}: the row names no site. Name one in every row, or in none.")
        site = written if written in names or not has_sites else min(site_spellings(written) & names, default=None)
        if site is None:
            advice = suggest(written, names) or " Add its pages, or delete its labels."
            raise GetessError(f'{where}: there are no pages of the site "{written}".{advice}')
        if by_site[site] and by_site[site][0].denies != row.denies:
            raise GetessError(
                f"{where}: this and line {by_site[site][0].line} disagree on whether the site has rows. Delete one."
            )
        by_site[site].append(row)
    return dict(sorted(by_site.items()))


def _sites(row: Mapping[str, Cell]) -> list[str]:
    cell = row.get(SITE)
    return [str(site) for site in (cell if isinstance(cell, list) else [cell]) if site is not None]


class _Judge:
    def __init__(self, sheet: Sheet, columns: Mapping[str, Column], key: Sequence[str]) -> None:
        self._path, self._columns = sheet.path, columns
        self._naming = [column for column in dict.fromkeys((*NAME_COLUMNS, *key)) if column in columns]

    def site(self, site: str, labels: Sequence[SheetRow], rows: Sequence[Mapping[str, Cell]]) -> Iterator[Verdict]:
        named = {column for label in labels for column in label.cells}
        columns = {name: column for name, column in self._columns.items() if name in named or labels[0].denies}
        found = [
            self._row(site or "".join(_sites(row)[:1]), {name: columns[name].found(row[name]) for name in columns})
            for row in rows
        ]
        forms = {name: columns[name].short_forms(key for row in found for key in row.values[name]) for name in columns}
        stated = [label for label in labels if not label.denies]
        pairs = pair_rows(
            [self._labelled(site, label, forms).values for label in stated], [row.values for row in found]
        )
        nothing = _Row(site, "", {name: {} for name in columns})
        for index, label in enumerate(stated):
            partner = found[pairs[index]] if index in pairs else nothing
            row = self._labelled(site, label, forms, partner)
            if index in pairs:
                yield from _paired(row, partner)
            elif any(row.values.values()):  # A site with empty cells may as well mean that there is no row.
                yield from _unpaired(row, Outcome.MISSING)
        for place in sorted(set(range(len(found))).difference(pairs.values())):
            yield from _unpaired(found[place], Outcome.SPURIOUS)

    def _labelled(
        self, site: str, label: SheetRow, short_forms: Mapping[str, Mapping[str, str]], partner: _Row | None = None
    ) -> _Row:
        values = {}
        for name in filter(label.cells.__contains__, self._columns):
            try:
                values[name] = self._columns[name].labelled(
                    label.cells[name], short_forms[name], partner.values[name] if partner else None
                )
            except UnclearError as error:
                raise GetessError(f"{self._path}:{label.line}: in the column {name}, {error}.") from None
        return self._row(site, values, label.line)

    def _row(self, site: str, values: Mapping[str, Values], line: int | None = None) -> _Row:
        parts = [text for column in self._naming for text in values.get(column, {}).values()][:MAX_NAME_PARTS]
        parts = parts or [text for cell in values.values() for text in cell.values()][:1]
        return _Row(site, ", ".join(parts), values, line)


def _paired(label: _Row, row: _Row) -> Iterator[Verdict]:
    def verdict(outcome: Outcome, column: str | None, expected: str | None, found: str | None) -> Verdict:
        return Verdict(outcome, row.site, label.name, column, expected, found, label.line)

    yield verdict(Outcome.RIGHT, None, None, None)
    for column, wanted in label.values.items():
        given = row.values[column]
        missing = [text for key, text in wanted.items() if key not in given]
        spurious = [text for key, text in given.items() if key not in wanted]
        yield from (verdict(Outcome.RIGHT, column, text, given[key]) for key, text in wanted.items() if key in given)
        if len(wanted) == len(given) == len(missing) == 1:
            yield verdict(Outcome.WRONG, column, missing[0], spurious[0])
        else:
            yield from (verdict(Outcome.MISSING, column, text, None) for text in missing)
            yield from (verdict(Outcome.SPURIOUS, column, None, text) for text in spurious)


def _unpaired(row: _Row, outcome: Outcome) -> Iterator[Verdict]:
    yield Verdict(outcome, row.site, row.name, line=row.line)
    for column, values in row.values.items():
        for text in values.values():
            expected, found = (text, None) if outcome is Outcome.MISSING else (None, text)
            yield Verdict(outcome, row.site, row.name, column, expected, found, row.line, unpaired=True)
