"""Which page the engine works on. If the process hangs or dies, that page is the first suspect."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_follower: ContextVar[Callable[[str], None] | None] = ContextVar("follower", default=None)


def turn_to(url: str) -> None:
    """For the stages that go from page to page of a site. A call that is missing makes the search longer, not wrong."""
    if follower := _follower.get():
        follower(url)


@contextmanager
def followed_by(follower: Callable[[str], None]) -> Iterator[None]:
    token = _follower.set(follower)
    try:
        yield
    finally:
        _follower.reset(token)
