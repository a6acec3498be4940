"""Makes sure that an address is a scheduler's. Dask's client takes long to give up on others, or never does."""

import asyncio
import threading
from queue import SimpleQueue
from typing import Any

from distributed.comm.addressing import get_address_host_port
from distributed.comm.core import connect
from distributed.security import Security

from getess.errors import GetessError

_OTHER = "something else listens there, such as a dashboard or a worker"


def check(address: str, seconds: float) -> None:
    try:
        _, port = get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 2**16:
        raise GetessError(f'"{address}" is not the address of a Dask scheduler. Write it like tcp://10.0.0.1:8786.')
    security = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
    if address.startswith("tls://") and not security["ssl_context"]:
        raise GetessError(
            f"{address} needs a certificate. Name it in Dask's configuration, under distributed.comm.tls."
        )
    doubts = SimpleQueue[str | None]()
    # This thread may have an event loop already, as in a notebook.
    threading.Thread(target=lambda: doubts.put(asyncio.run(_doubt(address, seconds, security))), daemon=True).start()
    if cause := doubts.get():
        raise no_scheduler(address, cause)


def no_scheduler(address: str, cause: object) -> GetessError:
    return GetessError(
        f"No Dask scheduler answers at {address} ({cause}). "
        'Start one with: dask scheduler, and give the address that it prints after "Scheduler at", '
        "such as tcp://10.0.0.1:8786."
    )


async def _doubt(address: str, seconds: float, security: dict[str, Any]) -> str | None:
    try:
        async with asyncio.timeout(seconds):
            channel = await connect(address, timeout=seconds, **security)  # type: ignore[no-untyped-call]
            try:
                await channel.write({"op": "identity"})
                return None if "workers" in await channel.read() else _OTHER
            finally:
                channel.abort()
    except TimeoutError:
        return f"waited for {seconds:g} s"
    except (OSError, RuntimeError) as error:
        return str(error)
    except Exception:  # Dask takes the first bytes of any answer for the size of a message.
        return _OTHER
