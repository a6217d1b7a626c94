"""The routes under /v2."""

import asyncio
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from anthe.checker import Checker
from anthe.errors import AntheError
from anthe.finding import Level
from anthe.server.languagetool.languages import VARIANTS, Variant, variant_of
from anthe.server.languagetool.matches import Match, merged, rule_id, to_matches
from anthe.server.languagetool.query import Query, parse_form
from anthe.server.languagetool.upstream import FORWARDED, Upstream
from anthe.server.workers import run_job

_SOFTWARE = {
    "name": "anthe",
    "version": version("anthe"),
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}

router = APIRouter(prefix="/v2", include_in_schema=False)


@router.get("/languages")
async def languages(request: Request) -> JSONResponse:
    upstream = _upstream_for(request)
    theirs = await upstream.languages() if upstream else None
    return JSONResponse(theirs or [variant.as_listed() for variant in VARIANTS])


@router.api_route("/check", methods=["GET", "POST"])
async def check(request: Request) -> JSONResponse:
    # Clients label their forms in every way, so Content-Type is not consulted.
    query = Query(parse_form(request.scope["query_string"]) | parse_form(await request.body()))
    if upstream := _upstream_for(request):
        return JSONResponse(await _joint_answer(request, query, upstream))
    if not query.variant:
        raise AntheError(
            f"anthe checks only English, not {query.fields['language']!r}; use language=en-US, "
            "or start anthe with --upstream for other languages"
        )
    return JSONResponse(_answer(query, await _our_matches(request, query), complete=True))


def _upstream_for(request: Request) -> Upstream | None:
    return None if FORWARDED in request.headers else request.app.state.upstream


async def _joint_answer(request: Request, query: Query, upstream: Upstream) -> dict[str, Any]:
    asking = asyncio.create_task(upstream.check(query.fields))
    try:
        ours = await _our_matches(request, query)
        theirs = await asking
    finally:
        asking.cancel()
    if theirs is None:
        return _answer(query, ours, complete=False)
    if ours and variant_of(theirs["language"]["code"]):  # with `auto`, they may find no English
        source = await asyncio.to_thread(lambda: query.text().source)
        theirs["matches"] = merged(source, theirs["matches"], ours)
    return theirs


def _answer(query: Query, matches: list[Match], *, complete: bool) -> dict[str, Any]:
    asked = query.fields["language"]
    return {
        "software": _SOFTWARE,
        "warnings": {"incompleteResults": not complete},
        "language": (query.variant or Variant(asked, asked, "any")).as_used(),
        "matches": matches,
    }


async def _our_matches(request: Request, query: Query) -> list[Match]:
    if not query.variant or not query.wants_articles:
        return []
    return await run_job(request, query.size, partial(_find_matches, query, query.variant))


def _find_matches(query: Query, variant: Variant, checker: Checker) -> list[Match]:
    settings = checker.settings
    settings = replace(
        settings,
        level=Level.POSSIBLE if query.picky else settings.level,
        dialect=variant.dialect if settings.dialect == "any" else settings.dialect,
        disable=[code for code in settings.disable if not query.enables(rule_id(code))],
    )
    document = query.text().read()
    findings = checker.with_settings(settings).check_document(document)
    allowed = {code for code in {found.code for found in findings} if query.allows(rule_id(code))}
    # A word that only empty markup stands for has no span that a client could show.
    shown = [found for found in findings if found.code in allowed and found.original]
    return to_matches(document.source, shown)
