"""The application: its routes, put together."""

import mimetypes
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles

from getess.web.errors import Error, handle_errors
from getess.web.guard import ENDPOINT, Guard, is_write
from getess.web.service import Service
from getess.web.sparql import endpoint, endpoint_description

_ROUTERS: tuple[str, ...] = (
    "ask",
    "about",
    "views",
    "entity",
    "ontology",
    "extract",
    "review",
    "search",
    "topics",
)
"""These modules each have a `router`."""

_STATIC = Path(__file__).with_name("static")


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """With the token, which no route has to ask for, for the guard does."""
        description = super().openapi()
        description["paths"][ENDPOINT] = endpoint_description()
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in description["paths"].items():
            for method, operation in operations.items():
                if is_write(method.upper(), path):
                    operation["security"] = [{"token": []}]
        return description


def make_app(service: Service) -> FastAPI:
    # FastAPI's own pages for the OpenAPI description load their scripts from another host.
    app = _App(
        title="getess",
        version=version("getess"),
        docs_url=None,
        redoc_url=None,
        responses={"default": {"model": Error, "description": "What went wrong, and the remedy"}},
    )
    app.state.service = service
    handle_errors(app)
    if origins := service.options.allow_origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=("GET", "POST"))
    app.add_middleware(Guard, options=service.options)
    app.add_route(ENDPOINT, endpoint, ["GET", "POST"], include_in_schema=False)
    for module in _ROUTERS:
        app.include_router(import_module(f"getess.web.{module}").router)
    _add_page(app)
    return app


def _add_page(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Some systems list another, with which a browser runs no module.
    files = StaticFiles(directory=_STATIC, check_dir=False)
    app.mount("/static", files)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)
