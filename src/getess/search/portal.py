"""All that is searched in one store."""

from functools import cached_property
from typing import TYPE_CHECKING

from getess.search.finder import Finder
from getess.search.index import Follower
from getess.store.embedded import EmbeddedStore

if TYPE_CHECKING:
    from getess.search.forms.hidden_web import HiddenWeb


class Portal:
    def __init__(self, store: EmbeddedStore) -> None:
        self._store, self._follower = store, Follower(store)
        self.pages = Finder(store, self._follower)

    @cached_property
    def hidden_web(self) -> "HiddenWeb":
        from getess.search.forms.hidden_web import HiddenWeb  # It needs the libraries that fetch and parse.

        return HiddenWeb(self._store, self._follower)
