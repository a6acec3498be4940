"""Queries in processes that keep the snapshot open, under the server's limits."""

import signal
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from uuid import uuid4

from getess.store.errors import CutShort, QueryError
from getess.store.process import EVALUATOR, abnormal_end
from getess.store.query import Cell, Query, Result, Table, names_graphs
from getess.store.snapshot import Snapshot
from getess.web.options import MEGABYTE, Options
from getess.web.processes import Ended, Pool, Why

MOST_QUERIES = 24
MOST_LONG_QUERIES = 12
_SPARE = 2


def evaluators() -> Pool:
    greeting = Query("ASK {}", {}).request([])
    return Pool(EVALUATOR, greeting, most=MOST_QUERIES, most_long=MOST_LONG_QUERIES, spare=_SPARE)


@dataclass(frozen=True, eq=False)
class ServedSnapshot(Snapshot):
    leased: Snapshot
    """The store's own object, which keeps the files on the disk for as long as it lives."""
    pool: Pool
    options: Options
    edition: str = field(default_factory=lambda: uuid4().hex)
    """Not the path, which comes again when a store is deleted and made anew."""

    @cached_property
    def prefixes(self) -> dict[str, str]:
        return super().prefixes

    def query(self, sparql: str, prefixes: Mapping[str, str] | None = None) -> Result:
        query = Query(sparql, {**self.prefixes, **(prefixes or {})})
        return query.result(*self.answer(query))

    def rows(self, select: str) -> tuple[dict[str, Cell], ...]:
        table = self.query(select)
        assert isinstance(table, Table)
        return table.rows

    def answer(self, query: Query, abandoned: Event | None = None) -> tuple[str, bytes]:
        """As `Query.checked` gives it."""
        data = self.data(graphs=bool(query.dataset) or names_graphs(query.sparql))
        request = query.request(data, edition=self.edition, memory=self.options.query_bytes)
        try:
            answer = self.pool.call(request, self.options.query_seconds, holds=self.edition, abandoned=abandoned)
        except Ended as ended:
            raise self._explained(ended) from None
        return query.checked(answer)

    def _explained(self, ended: Ended) -> QueryError:
        if ended.why is Why.TIME:
            return CutShort(
                f"The query was ended at the time limit of {self.options.query_seconds:g} s (--query-timeout). "
                "Look for patterns that share no variable, or ask for less."
            )
        if ended.why is Why.CROWDED:
            return CutShort("The query was ended, because too many long ones are running. Try again in a moment.")
        if ended.why is Why.ABANDONED:
            return CutShort("The query was ended, because its client has gone or the server is stopping.")
        if ended.status == -signal.SIGABRT:
            return QueryError(
                f"The query was ended at the memory limit of {self.options.query_bytes // MEGABYTE:,} MB "
                "(--max-memory). Sort, group or ask for less."
            )
        return abnormal_end(ended.status)
