"""What every request passes before it reaches a route."""

import logging
import traceback
from abc import ABC, abstractmethod
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anthe.formats import format_of
from anthe.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from anthe.server.errors import error_response

_log = logging.getLogger(__name__)

_RESPONSE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _too_large(limit: int) -> HTTPException:
    cause = f"the request is larger than the limit of {limit // 2**20} MB"
    advice = "send it in parts, or use the command line"
    return HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{cause}; {advice}")


def _is_word_upload(scope: Scope) -> bool:
    if scope["path"] != "/api/v1/fix-file":
        return False
    return format_of(QueryParams(scope["query_string"]).get("name", "")) == "docx"


class _Guard(ABC):
    """ASGI middleware for HTTP requests, which lets the server's own events pass."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self.guard if scope["type"] == "http" else self._app)(scope, receive, send)

    @abstractmethod
    async def guard(self, scope: Scope, receive: Receive, send: Send) -> None: ...


class LocalHostsOnly(_Guard):
    """Refuses a foreign Host header, by which a web site could pose as this server's origin."""

    async def guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            host = urlsplit("//" + Headers(scope=scope).get("host", "")).hostname or ""
        except ValueError:
            host = ""
        cause = "foreign Host header; call this server as localhost or 127.0.0.1"
        app = self._app if is_loopback(host) else error_response(HTTPStatus.BAD_REQUEST, cause)
        await app(scope, receive, send)


class SizeLimit(_Guard):
    """Stops reading a request at its limit, or before the first byte if its length is declared."""

    async def guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = MAX_UPLOAD_BYTES if _is_word_upload(scope) else MAX_REQUEST_BYTES
        declared = int(Headers(scope=scope).get("content-length", 0))
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        if max(declared, len(scope["query_string"])) > limit:
            refusal = _too_large(limit)
            await error_response(refusal.status_code, refusal.detail)(scope, receive, send)
        else:
            await self._app(scope, receive_within_limit, send)


class AnswerOptions(_Guard):
    """Answers OPTIONS on any path. It grants nothing: that is the CORS middleware's part."""

    async def guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["method"] == "OPTIONS":
            app = Response(None, HTTPStatus.NO_CONTENT, {"Allow": "GET, POST, OPTIONS"})
        await app(scope, receive, send)


class KeepTextPrivate(_Guard):
    """Keeps the text out of caches, out of other sites' reach and, on a fault, out of the log."""

    async def guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            # An exception's message may quote the text, so only its kind and place are logged.
            kind, frames = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s while answering a request:\n%s", kind, frames)
            cause = f"a fault in anthe ({kind}); the server's output shows where"
            response = error_response(HTTPStatus.INTERNAL_SERVER_ERROR, cause)
            await response(scope, receive, send_with_headers)
