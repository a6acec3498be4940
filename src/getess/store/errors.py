"""What can go wrong with a store or a query."""

from getess.errors import GetessError


class StoreError(GetessError):
    """A store cannot be opened, read or written."""


class QueryError(GetessError):
    """A query or a view cannot be run."""
