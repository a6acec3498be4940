"""What can go wrong with a store or a query."""

from getess.errors import GetessError


class StoreError(GetessError):
    """A store cannot be opened, read or written."""


class ServiceError(StoreError):
    """A SPARQL service gave no usable answer."""


class Rejected(ServiceError):
    """It refuses this one request, and may take others."""


class QueryError(GetessError):
    """A query or a view cannot be run."""


class QuerySyntaxError(QueryError):
    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line, self.column = line, column


class CutShort(QueryError):
    """Work was ended before it was done: its time was up, too much ran beside it, or nobody waited for it."""
