"""The application: its routes, put together."""

from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from getess.errors import GetessError
from getess.web.service import Service

_ROUTERS: tuple[str, ...] = ()
"""These modules each have a `router`."""


def make_app(service: Service) -> FastAPI:
    # FastAPI's own pages for the OpenAPI description load their scripts from another host.
    app = FastAPI(title="getess", version=version("getess"), docs_url=None, redoc_url=None)
    app.state.service = service
    app.add_exception_handler(GetessError, _refuse)
    for module in _ROUTERS:
        app.include_router(import_module(f"getess.web.{module}").router)
    return app


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"error": str(error)}, 400)
