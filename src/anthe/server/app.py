"""Puts the routes and the guards together."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles

from anthe.checker import Checker
from anthe.server import api, guards
from anthe.server.errors import add_error_handlers
from anthe.server.languagetool import routes as languagetool
from anthe.server.languagetool.upstream import Upstream
from anthe.server.workers import Workers

_WEB = Path(__file__).parent / "web"


def create_app(
    checker: Checker,
    *,
    upstream: str | None = None,
    origins: Sequence[str] = (),
    local_only: bool = True,
) -> FastAPI:
    app = FastAPI(
        title="anthe",
        summary="Finds, explains and fixes English article errors.",
        version=version("anthe"),
        docs_url=None,  # both viewers load their scripts from other sites
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        middleware=_guards(origins, local_only),
        lifespan=_lifespan,
    )
    app.state.workers = Workers(checker)
    app.state.upstream = Upstream(upstream) if upstream else None
    add_error_handlers(app)
    app.include_router(api.router)
    app.include_router(languagetool.router)
    app.add_api_route("/health", health)
    app.add_api_route("/", page, methods=["GET", "HEAD"], include_in_schema=False)
    # The Windows registry may say text/plain, which browsers refuse for a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_WEB))
    return app


async def health() -> dict[str, str]:
    """Answers at once, however busy the server is."""
    return {"status": "ok"}


async def page() -> FileResponse:
    return FileResponse(_WEB / "index.html")


def _guards(origins: Sequence[str], local_only: bool) -> list[Middleware]:
    """Outermost first."""
    host_check = Middleware(guards.LocalHostsOnly)
    cors = Middleware(
        CORSMiddleware,
        allow_origins=[origin.rstrip("/") for origin in origins],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    return [
        Middleware(guards.KeepTextPrivate),
        *([host_check] if local_only else []),
        *([cors] if origins else []),
        Middleware(guards.AnswerOptions),
        Middleware(guards.SizeLimit),
    ]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    if app.state.upstream:
        await app.state.upstream.close()
