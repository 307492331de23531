"""Keeps other sites out. A server on loopback can still be reached by any page in the browser."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_BODY = 64 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, receive, send_with_headers)


def _refusal(headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    if not _is_loopback(host):
        return 403, "This server answers only to localhost."
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Requests from other sites are refused."
    if "transfer-encoding" in headers:
        return 411, "A request must state its length."
    if int(headers.get("content-length", 0)) > LARGEST_BODY:
        return 413, f"A request may hold at most {LARGEST_BODY // 1024} KB."
    return None


def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
