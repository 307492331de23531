"""Puts the routes together, and turns errors into plain answers."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from duralex.engine.errors import BadInput, IllegalAnswer, StaleQuestion
from duralex.tables.host import Host
from duralex.tables.store import NoSuchTable, StorageFailed

from . import api, pages
from .guard import Guard


def create_app(host: Host, closing: Callable[[], bool] = lambda: False) -> FastAPI:
    """`closing` tells event streams when to end, so that the server can."""
    app = FastAPI(title="Dura Lex", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.host, app.state.closing = host, closing
    app.include_router(api.router)
    app.include_router(pages.router)
    # Windows takes these types from its registry, where they are often wrong or missing.
    for kind, suffix in ("text/javascript", ".js"), ("text/css", ".css"), ("font/woff2", ".woff2"):
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.add_middleware(Guard)
    for error in BadInput, StorageFailed, RequestValidationError, HTTPException, Exception:
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, problem: Exception) -> Response:
    clause = ""
    match problem:
        case IllegalAnswer():
            status, message, clause = 422, problem.reason, problem.clause
        case StaleQuestion():
            status, message = 409, str(problem)
        case BadInput():
            status, message = 404 if isinstance(problem, NoSuchTable) else 400, str(problem)
        case StorageFailed():
            status, message = 503, f"The saved games cannot be used just now: {problem}."
        case RequestValidationError():
            first = problem.errors()[0]
            status, message = 400, f"{first['loc'][-1]}: {first['msg']}."
        case HTTPException():
            status, message = problem.status_code, f"{problem.detail}."
        case _:
            status, message = 500, "The program failed. The game is at its last good position."
    if "text/html" in request.headers.get("accept", ""):
        return pages.page("error.html", status, message=message)
    return JSONResponse({"error": message, "clause": clause}, status)
