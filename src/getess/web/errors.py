"""Whatever goes wrong is answered as {"error": "..."}."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from getess.errors import GetessError
from getess.store.errors import CutShort, QuerySyntaxError, StoreError


class Error(BaseModel):
    error: str
    line: int | None = None
    column: int | None = None


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None, **more: object) -> Response:
    # In ASCII, for a message can quote half a surrogate pair, which UTF-8 cannot hold.
    return Response(json.dumps({"error": message, **more}), status, headers, "application/json")


def handle_errors(app: FastAPI) -> None:
    for kind in (GetessError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _refuse)


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404, detail="Not Found"):  # The router's own.
            return refusal(
                404, "There is no such route. The page is at /, SPARQL at /sparql, the rest in /openapi.json."
            )
        case HTTPException():
            return refusal(error.status_code, str(error.detail), error.headers)
        case RequestValidationError():
            return refusal(400, " ".join(map(_cause, error.errors())))
        case QuerySyntaxError():
            return refusal(400, str(error), line=error.line, column=error.column)
        case CutShort():
            return refusal(503, str(error))
        case GetessError():
            return refusal(503 if isinstance(error, StoreError) and _is_gone(request) else 400, str(error))
    return refusal(500, "An internal error, please report it. The server's output has the details.")


def _cause(mistake: Mapping[str, Any]) -> str:
    if mistake["type"] == "json_invalid":
        return f"The body is no JSON: {mistake['ctx']['error']}."
    if isinstance(mistake.get("input"), bytes):
        return "Send the body with the header Content-Type: application/json."
    return f"{'.'.join(map(str, mistake['loc'][1:] or mistake['loc']))}: {mistake['msg']}."


def _is_gone(request: Request) -> bool:
    """The store itself is at fault, and not a name that the request asks it for."""
    try:
        request.app.state.service.snapshot()
    except StoreError:
        return True
    return False
