"""The SPARQL 1.1 Protocol: requests that are tried again where that may help, and only whole answers."""

import re
import ssl
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException, HTTPResponse
from time import sleep
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin
from urllib.request import HTTPDigestAuthHandler, HTTPPasswordMgrWithDefaultRealm, HTTPRedirectHandler, build_opener
from xml.parsers import expat

from pyoxigraph import QueryResultsFormat, QuerySolutions, RdfFormat, Triple, parse, parse_query_results
from SPARQLWrapper import INSERT, POST, POSTDIRECTLY, SELECT, SPARQLWrapper

from getess.gather.capture import printable
from getess.store.errors import Rejected, ServiceError
from getess.store.query import Solutions
from getess.store.remote.address import PASSWORD, TIMEOUT, TOKEN, USER, Access, Address, shown

PAUSES = (0.5, 1.0, 2.0, 4.0, 8.0)
"""The seconds before each further attempt."""
_LONGEST_PAUSE = 60
_QUOTED_CHARACTERS = 300

_SOLUTIONS = "application/sparql-results+json, application/sparql-results+xml;q=0.9"
"""Both show where they end, which CSV and TSV do not."""
_TRIPLES = "application/n-triples, text/turtle;q=0.9, application/rdf+xml;q=0.5"
_INCOMPLETE = ("X-SPARQL-MaxRows", "X-SQL-State")
"""With these headers Virtuoso marks an answer that it ended at its limit of rows or of time."""
_URL_ADVICE = "Give the URL of its SPARQL endpoint, such as http://localhost:7878/query or http://localhost:3030/NAME."
_UPDATE_ADVICE = "The service may be read-only, or take updates at another URL, which --update-url sets."

Parameters = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class _Reply:
    headers: Message
    body: bytes
    is_framed: bool
    """Whether HTTP says that it is whole. Otherwise it ended with its connection, as a broken one does."""


class _NoRedirects(HTTPRedirectHandler):
    """urllib would send the credentials to any host, and turn an update into a GET that seems to succeed."""

    def redirect_request(self, *_: Any) -> None:
        return None


class _Digest(HTTPDigestAuthHandler):
    def http_error_401(self, *arguments: Any) -> HTTPResponse | None:
        with suppress(ValueError):  # The service asks for another scheme.
            return super().http_error_401(*arguments)
        return None


class _Wrapper(SPARQLWrapper):
    awaits_challenge = False

    def _parseQueryType(self, query: str) -> str:
        """It is told the type. Guessing it is misled by comments and strings, and slow on long lines."""
        return SELECT

    def _query(self) -> tuple[HTTPResponse, str]:
        """With an opener of its own: the inherited method follows redirects, and drops the headers of errors."""
        request, passwords = self._createRequest(), HTTPPasswordMgrWithDefaultRealm()
        request.full_url = self.endpoint  # Without the "?" that is added even after another.
        if self.user and self.passwd:
            passwords.add_password(None, self.endpoint, self.user, self.passwd)
        if self.awaits_challenge:
            request.remove_header("Authorization")
        return build_opener(_NoRedirects, _Digest(passwords)).open(request, timeout=self.timeout), self.returnFormat


class Client:
    def __init__(self, address: Address) -> None:
        self._address, self._access = address, Access.from_environment()
        self._uses_digest = False

    def update(self, text: str) -> None:
        """It may arrive more than once, so it must be one that does the same each time."""
        wrapper = self._wrapper(self._address.update_url, text, "*/*")
        wrapper.queryType = INSERT
        wrapper.setRequestMethod(POSTDIRECTLY)  # Servers limit the size of forms.
        self._send(wrapper)

    def solutions(self, text: str, dataset: Parameters = ()) -> Solutions | bool:
        reply = self._ask(text, dataset, _SOLUTIONS)
        is_xml = self._media_type(reply, "json", "xml").endswith("xml")
        try:
            if is_xml:
                expat.ParserCreate().Parse(reply.body, True)
            return _results(reply.body, QueryResultsFormat.XML if is_xml else QueryResultsFormat.JSON)
        except (SyntaxError, OSError, expat.ExpatError) as error:
            cause = str(error)  # The traceback holds the parser, which no other thread may be left to free.
        raise self._cut_off(cause)

    def triples(self, text: str, dataset: Parameters = ()) -> set[Triple]:
        if not (reply := self._ask(text, dataset, _TRIPLES)).is_framed:
            reply = self._ask(text, dataset, RdfFormat.RDF_XML.media_type)  # Lines can end anywhere; XML cannot.
        is_xml = self._media_type(reply, "n-triples", "turtle", "plain", "xml").endswith("xml")
        if not (is_xml or reply.is_framed):
            raise self._cut_off("it has no length, and its format does not show its end")
        try:
            if is_xml:
                expat.ParserCreate().Parse(reply.body, True)
            return {quad.triple for quad in parse(reply.body, RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE)}
        except (SyntaxError, OSError, expat.ExpatError) as error:
            raise self._cut_off(error) from None

    def _ask(self, text: str, dataset: Parameters, accept: str) -> _Reply:
        wrapper = self._wrapper(self._address.query_url, text, accept)
        for name, value in dataset:
            wrapper.addParameter(name, value)
        reply = self._send(wrapper)
        if any(name in reply.headers for name in _INCOMPLETE):
            raise self.limited()
        return reply

    def limited(self) -> ServiceError:
        return ServiceError(
            f"The answer of {shown(self._address.query_url)} is cut off at the service's limit of rows or time. "
            "Raise that limit, or ask for less."
        )

    def _wrapper(self, url: str, text: str, accept: str) -> _Wrapper:
        wrapper, access = _Wrapper(url, agent="getess"), self._access
        wrapper.setMethod(POST)
        wrapper.setOnlyConneg(True)
        wrapper.setQuery(text)
        wrapper.setTimeout(max(round(access.seconds), 1))
        wrapper.setCredentials(access.user, access.password)
        wrapper.awaits_challenge = self._uses_digest
        wrapper.addCustomHttpHeader("Accept", accept)
        if access.token:
            wrapper.addCustomHttpHeader("Authorization", f"Bearer {access.token}")
        return wrapper

    def _send(self, wrapper: _Wrapper) -> _Reply:
        url, pauses = shown(wrapper.endpoint), list(PAUSES)
        while True:
            try:
                response = self._open(wrapper)
                break
            except HTTPError as error:
                if not pauses or (error.code != 429 and error.code < 500):
                    # In a variable it would form a cycle with the callers' frames, and keep their snapshot on disk.
                    raise self._refusal(error, wrapper) from None
                asked = error.headers and error.headers.get("Retry-After")
                with suppress(OSError):
                    error.close()
            except (OSError, HTTPException) as error:
                cause, asked = error.reason if isinstance(error, URLError) else error, None
                if isinstance(cause, TimeoutError):  # It may still be at work, and a second request would add to that.
                    raise self._late(url) from None
                if not pauses or isinstance(cause, ssl.SSLCertVerificationError):
                    raise ServiceError(f"The service {url} cannot be reached: {self._quoted(cause)}") from None
            wish = int(asked) if asked and re.fullmatch(r"[0-9]{1,9}", asked) else 0
            sleep(max(pauses.pop(0), min(wish, _LONGEST_PAUSE)))
        with response:
            is_framed = response.chunked or response.length is not None
            try:
                return _Reply(response.headers, response.read(), is_framed)
            except TimeoutError:
                raise self._late(url) from None
            except (OSError, HTTPException, ValueError):
                raise self._cut_off("the connection ended in the middle of it", url) from None

    def _open(self, wrapper: _Wrapper) -> HTTPResponse:
        try:
            return wrapper.query().response
        except HTTPError as error:
            if error.code != 401 or not wrapper.user or wrapper.awaits_challenge:
                raise
            error.close()
        wrapper.awaits_challenge = True  # Virtuoso offers Digest only to a request without credentials.
        response = wrapper.query().response
        self._uses_digest = True
        return response

    def _refusal(self, error: HTTPError, wrapper: _Wrapper) -> ServiceError:
        is_update, code, said = wrapper.isSparqlUpdateRequest(), error.code, ""
        with suppress(OSError, HTTPException, ValueError), error:
            if error.headers and "html" not in error.headers.get_content_type():
                said = self._quoted(error.read(100 * _QUOTED_CHARACTERS).decode(errors="replace"))
        start = f"The service {shown(wrapper.endpoint)} answered {'an update' if is_update else 'a query'} with {code}"
        has_credentials = bool(self._access.user or self._access.token)
        if 300 <= code < 400:
            target = self._quoted(shown(urljoin(wrapper.endpoint, error.headers.get("Location", ""))))
            return ServiceError(f"{start}, a redirect to {target}. None is followed: give that URL if it is right.")
        if code == 401 or (code == 403 and not is_update):
            advice = "It refuses the credentials in" if has_credentials else "It needs credentials: set"
            return ServiceError(f"{start}. {advice} {USER} and {PASSWORD}, or {TOKEN}.")
        if code == 403:
            return ServiceError(
                f"{start}. It is read-only, at least for you: check {USER} or {TOKEN}, and --update-url."
            )
        if code in (404, 405, 406, 415):
            return ServiceError(f"{start}. {_UPDATE_ADVICE if is_update else _URL_ADVICE}")
        said = said or ("The request is larger than it allows." if code == 413 else "")
        return (Rejected if code in (400, 413, 422, 500) else ServiceError)(f"{start}. {said}".strip())

    def _media_type(self, reply: _Reply, *endings: str) -> str:
        if not (found := reply.headers.get_content_type()).endswith(endings) or "html" in found:
            what = "a web page" if "html" in found else self._quoted(found)
            raise ServiceError(f"{shown(self._address.query_url)} answered a query with {what}. {_URL_ADVICE}")
        return found

    def _late(self, url: str) -> ServiceError:
        return ServiceError(f"The service {url} was silent for {self._access.seconds:g} s. {TIMEOUT} allows it more.")

    def _cut_off(self, cause: object, url: str = "") -> ServiceError:
        url = url or shown(self._address.query_url)
        return ServiceError(f"The answer of {url} is cut off or damaged, so none of it is used: {self._quoted(cause)}")

    def _quoted(self, said: object) -> str:
        """A service may repeat a request in its complaint."""
        text, access = str(said), self._access
        basic = b64encode(f"{access.user}:{access.password}".encode()).decode() if access.user else ""
        for secret in filter(None, (basic, access.password, access.token)):
            text = text.replace(secret, "…")
        return printable(" ".join(text.split())[:_QUOTED_CHARACTERS])


def _results(body: bytes, format: QueryResultsFormat) -> Solutions | bool:
    found = parse_query_results(body, format)
    return Solutions.of(found) if isinstance(found, QuerySolutions) else bool(found)
