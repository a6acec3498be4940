"""Put what went wrong on the network into plain words."""

import os
import socket
import ssl

import aiohttp

from getess.gather.web.answer import Failure, FetchError


def explain(error: Exception, host: str, *, proxied: bool) -> FetchError:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "it cannot be verified")
            return FetchError(Failure.TLS, f"the certificate of {host} is not valid: {reason}")
        case aiohttp.ClientSSLError():
            return FetchError(Failure.TLS, f"no TLS connection to {host}: {_reason(error.os_error)}")
        case aiohttp.ClientHttpProxyError():
            return FetchError(Failure.TIMEOUT, f"the proxy answers {error.status} when asked for {host}")
        case aiohttp.ClientConnectorError() if proxied:
            detail = f"no connection through the proxy: {_reason(error.os_error)}"
            return FetchError(Failure.TIMEOUT, detail, passing=True, silent=True)
        case aiohttp.ClientConnectorDNSError() if error.errno == socket.EAI_AGAIN:
            return FetchError(Failure.DNS, f"the name server gives no answer for {host}", passing=True, silent=True)
        case aiohttp.ClientConnectorDNSError():
            return FetchError(Failure.DNS, f"the name {host} is unknown")
        case aiohttp.ClientConnectorError() if isinstance(error.os_error, ConnectionResetError):
            return FetchError(Failure.TLS, f"no TLS connection to {host}: it hangs up during the handshake")
        case aiohttp.ClientConnectorError():
            detail = f"no connection to {host}: {_reason(error.os_error)}"
            return FetchError(Failure.TIMEOUT, detail, passing=True, silent=True)
        case aiohttp.ClientPayloadError():
            return truncated()
        case aiohttp.ClientConnectionError() | OSError() | RuntimeError():
            return FetchError(Failure.TIMEOUT, f"the connection to {host} broke", passing=True)
        case ValueError():
            return FetchError(Failure.INVALID, f"{host} is no valid host")
    return FetchError(Failure.TIMEOUT, f"the answer of {host} is not valid HTTP")


def truncated() -> FetchError:
    return FetchError(Failure.TIMEOUT, "truncated: the answer breaks off", passing=True)


def _reason(error: OSError) -> str:
    if isinstance(error, ssl.SSLError):
        return (getattr(error, "reason", None) or "the handshake failed").replace("_", " ").lower()
    if isinstance(error, socket.gaierror):
        return "its name is unknown"
    return os.strerror(error.errno).lower() if error.errno else "it was closed or refused"
