"""Where a store in a service is, and how to get in."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from getess.store.errors import StoreError

DEFAULT_GRAPH = "https://getess.example/graph"
UNNAMED = "default"
"""As a target graph: the service's own default graph."""
USER, PASSWORD, TOKEN = "GETESS_STORE_USER", "GETESS_STORE_PASSWORD", "GETESS_STORE_TOKEN"
TIMEOUT = "GETESS_STORE_TIMEOUT"
_DEFAULT_SECONDS = 300.0
_MOST_SECONDS = 1e6

_HOST_AND_PORT = re.compile(r"(?i)(localhost|[\w-]+(\.[\w-]+)+|\[[0-9a-f:]+\]):[0-9]{2,5}(/|\Z)|[\w-]+:[0-9]{2,5}/\w")
_UPDATE_PATHS = (
    (r"/query/?$", "/update"),  # Oxigraph, Fuseki
    (r"(/repositories/[^/]+)/?$", r"\1/statements"),  # GraphDB, RDF4J
)


@dataclass(frozen=True, slots=True)
class Address:
    query_url: str = field(repr=False)
    update_url: str = field(repr=False)
    graph: str
    local_store: Path | None

    def __str__(self) -> str:
        return shown(self.query_url) + (f" (graph {self.graph})" if self.graph != DEFAULT_GRAPH else "")

    def folder(self, ids: Sequence[str]) -> Path:
        """It is named for the store, and so is the same for any URL that leads there, and new for a wiped service."""
        data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
        folders = [Path(data, "getess", "stores", one) for one in ids]
        return self.local_store or next(filter(Path.exists, folders), folders[0])


@dataclass(frozen=True, slots=True, repr=False)
class Access:
    user: str
    password: str
    token: str
    seconds: float

    @classmethod
    def from_environment(cls) -> "Access":
        user, password, token = (os.environ.get(name, "") for name in (USER, PASSWORD, TOKEN))
        if bool(user) != bool(password) or (user and token):
            raise StoreError(f"Set both {USER} and {PASSWORD}, or else only {TOKEN}.")
        if not (user + password).isprintable() or not re.fullmatch(r"[!-~]*", token := token.strip()):
            raise StoreError(f"{TOKEN if token else f'{USER} or {PASSWORD}'} has a character that HTTP cannot send.")
        try:
            seconds = float(os.environ.get(TIMEOUT) or _DEFAULT_SECONDS)
        except ValueError:
            seconds = math.nan
        if not seconds > 0:
            raise StoreError(f"{TIMEOUT} must be a number of seconds above 0.")
        return cls(user, password, token, min(seconds, _MOST_SECONDS))


def locate(
    store: str | os.PathLike[str] | Address | None,
    update_url: str | None = None,
    graph: str | None = None,
    local_store: str | os.PathLike[str] | None = None,
) -> Address | Path | None:
    """A service, a folder, or None for memory. The environment fills in what is not given for a service."""
    if isinstance(store, Address):
        return store
    if store == "":
        raise StoreError("The name of the store is empty.")
    if isinstance(store, str) and _HOST_AND_PORT.match(store) and not Path(store).is_dir():
        raise StoreError(f"For a service, write http://{shown(store)}. For a new folder, write ./{shown(store)}.")
    if store is None or not (scheme := re.match(r"(?i)(https?(?=:/)|[a-z][a-z0-9+]+(?=://))", os.fspath(store))):
        if update_url or graph or local_store:
            raise StoreError("--update-url, --graph and --local-store need a store that is the URL of a service.")
        return None if store is None else Path(store)
    if scheme[1].lower() not in ("http", "https"):
        raise StoreError(f"A store is a folder, or the http or https URL of a SPARQL service; not {scheme[1]}.")
    url = _checked(os.fspath(store), "The URL of the store")
    update_url = update_url or os.environ.get("GETESS_UPDATE_URL")
    local_store = local_store or os.environ.get("GETESS_LOCAL_STORE")
    return Address(
        url,
        _checked(update_url, "The update URL") if update_url else _usual_update_url(url),
        _checked_graph(graph or os.environ.get("GETESS_GRAPH") or DEFAULT_GRAPH),
        Path(local_store) if local_store else None,
    )


def shown(url: str) -> str:
    """Without the parts that may hold a secret."""
    return re.sub(r"(?s)\A((?>.*?//)).*@", r"\1", re.split(r"[?#]", url)[0])


def _checked(url: str, what: str) -> str:
    # Wherever it stands: a password with a slash in it moves the "@" into the path. No message repeats the URL.
    if "@" in url:
        raise StoreError(
            f'{what} has an "@". Set {USER} and {PASSWORD} instead, which other users of the machine cannot see. '
            'Write any other "@" as %40.'
        )
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_whole = False
    if not (is_whole and re.fullmatch(r"[!-~]+", url)):
        raise StoreError(
            f"{what} is not valid. Write it like http://localhost:7878/query, in ASCII and without spaces."
        )
    return parts._replace(fragment="").geturl()


def _usual_update_url(url: str) -> str:
    parts = urlsplit(url)
    paths = (re.sub(end, other, parts.path) for end, other in _UPDATE_PATHS if re.search(end, parts.path))
    return parts._replace(path=next(paths, parts.path)).geturl()


def _checked_graph(graph: str) -> str:
    from pyoxigraph import NamedNode

    try:
        return graph if graph == UNNAMED else NamedNode(graph).value
    except ValueError:
        raise StoreError(f'The graph "{graph}" is no IRI. Give one like {DEFAULT_GRAPH}, or "{UNNAMED}".') from None
