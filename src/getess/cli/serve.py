"""The command that serves a store."""

import os
import re
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from getess.cli import fetching, options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError

_TOKEN_VARIABLE = "GETESS_TOKEN"
_TOKEN = re.compile(r"[!-~]{16,}")
_ORIGIN = re.compile(r"https?://[^/\s]+")
_DAY = 86_400


def seconds(text: str) -> float:
    """The type of an option."""
    if not 0 < (number := float(text)) <= _DAY:
        raise click.BadParameter(f"give more than 0 seconds, and at most {_DAY}.")
    return number


@getess.command()
@click.option("--store", metavar="FOLDER", required=True, help="The store to serve.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=8000, help="0 for any.  [default: 8000]")
@options.domains
@click.option(
    "--label-file", metavar="FILE", type=click.Path(path_type=Path), help="Add missed labels to this Turtle file."
)
@click.option("--host", metavar="ADDRESS", help="Listen here.  [default: 127.0.0.1; with --public 0.0.0.0]")
@click.option("--public", is_flag=True, help="Listen beyond loopback: whoever reaches the port can read the store.")
@click.option("--allow-host", "hosts", metavar="NAME", multiple=True, help="Answer under this name too. Repeatable.")
@click.option(
    "--allow-origin", "origins", metavar="URL", multiple=True, help="Let this site's scripts read. Repeatable."
)
@click.option(
    "--allow-network",
    "networks",
    metavar="CIDR",
    multiple=True,
    help="Let the server fetch from this private network. Repeatable.",
)
@click.option("--query-timeout", metavar="SECONDS", type=seconds, help="For one query.  [default: 30]")
@click.option("--max-rows", metavar="N", type=click.IntRange(1), help="Of a SPARQL answer.  [default: 100000]")
@click.option("--max-memory", metavar="MB", type=click.IntRange(256), help="For one query.  [default: 1024]")
@click.option("--extract-timeout", metavar="SECONDS", type=seconds, help="For a URL or an upload.  [default: 120]")
@click.option("--max-upload", metavar="MB", type=click.IntRange(1, 16), help="For an uploaded page.  [default: 16]")
def serve(store: str, port: int, domains: tuple[str, ...], host: str | None, public: bool, **more: Any) -> None:
    """Serve a store: a web page, a SPARQL endpoint and JSON routes.

    Writing needs the token in the address that is printed. Set GETESS_TOKEN to choose it yourself.
    """
    from getess.api import open_store
    from getess.review.labels import make_label_file
    from getess.store.remote.address import Address, locate
    from getess.web.options import Options
    from getess.web.server import Server, listen, url_of
    from getess.web.service import Service

    if isinstance(locate(store), Address):
        raise click.UsageError(
            "serve needs a folder, for it reads pages and indexes that no service has. To serve the sites that this "
            "machine wrote, give it the local store: that of --local-store, or one in ~/.local/share/getess/stores."
        )
    host = host or ("0.0.0.0" if public else "127.0.0.1")
    try:
        chosen = Options(is_public=public, **_checked(host, **more))
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    with closing(Service(open_store(store), domains, chosen)) as service, listen(host, port, is_public=public) as door:
        if chosen.label_file:
            make_label_file(chosen.label_file, service.domains)
        service.knowledge()  # A mistake in a domain shows now, and the first page need not wait.
        server, url = Server(service), url_of(door)
        say(*(f"Warning: {warning}" for warning in service.warnings()))
        say(*["Warning: Whoever reaches this port can read the whole store, and nothing is encrypted."] * public)
        with suppress(KeyboardInterrupt):
            # A token that the user chose stays out of logs.
            print(f"{url}/" if os.environ.get(_TOKEN_VARIABLE) else f"{url}/#token={quote(chosen.token)}", flush=True)
            say(f"Serving {store}. Open the address above; the SPARQL endpoint is {url}/sparql. Ctrl-C stops.")
            server.run([door])
    say("Stopped.")


def _checked(
    host: str,
    *,
    label_file: Path | None,
    hosts: tuple[str, ...],
    origins: tuple[str, ...],
    networks: tuple[str, ...],
    query_timeout: float | None,
    max_rows: int | None,
    max_memory: int | None,
    extract_timeout: float | None,
    max_upload: int | None,
) -> dict[str, Any]:
    from urllib.parse import urlsplit

    from getess.crawl.options import Fetching
    from getess.gather.urls import typed_url
    from getess.web.options import MEGABYTE

    if (token := os.environ.get(_TOKEN_VARIABLE) or None) and not _TOKEN.fullmatch(token):
        raise GetessError(f"{_TOKEN_VARIABLE} needs at least 16 characters, all in ASCII and none of them a space.")
    for origin in origins:
        if not _ORIGIN.fullmatch(origin.removesuffix("/")):
            raise GetessError(f'"{origin}" is no origin. Write it like https://app.example.org, without a path.')
    return fetching.given(
        {
            "token": token,
            "label_file": label_file and label_file.resolve(),
            "allow_hosts": (host.lower(), *(urlsplit(typed_url(name)).hostname for name in hosts)),
            "allow_origins": tuple(typed_url(origin).removesuffix("/") for origin in origins),
            "allow_networks": Fetching(allow_networks=networks).allow_networks,
            "query_seconds": query_timeout,
            "rows": max_rows,
            "query_bytes": max_memory and max_memory * MEGABYTE,
            "extract_seconds": extract_timeout,
            "upload_bytes": max_upload and max_upload * MEGABYTE,
        }
    )
