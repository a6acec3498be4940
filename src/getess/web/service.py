"""What all routes share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from getess.knowledge.load import Knowledge, load_knowledge
from getess.store.embedded import EmbeddedStore


@dataclass(frozen=True, slots=True)
class Service:
    store: EmbeddedStore
    domains: tuple[str, ...] = ()
    """As for `--domain`."""

    def knowledge(self) -> Knowledge:
        return load_knowledge(self.domains)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
"""The type of a route's argument that receives the service."""
