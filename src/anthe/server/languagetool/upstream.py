"""The user's own LanguageTool server, whose matches ours are added to."""

import asyncio
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, RootModel, ValidationError

from anthe.errors import AntheError

FORWARDED = "Anthe-Forwarded"
"""A request with this header is not passed on again, so an upstream that is us makes no loop."""

_CONNECT_SECONDS = 2
_ANSWER_SECONDS = 20  # most clients give up after 30

_log = logging.getLogger(__name__)


class _Relayed(BaseModel):
    """The fields that we rely on. The others go to the client as they came."""

    model_config = ConfigDict(extra="allow")


class _Replacement(_Relayed):
    value: str


class _Match(_Relayed):
    offset: int
    length: int
    replacements: list[_Replacement]


class _Language(_Relayed):
    code: str


class _Answer(_Relayed):
    language: _Language
    matches: list[_Match]


_Languages = RootModel[list[_Language]]
_Shape = TypeVar("_Shape", bound=BaseModel)


def api_url(address: str) -> httpx.URL:
    """Add-ons are given a server's address with or without /v2 and /check, so take all three."""
    try:
        url = httpx.URL(address.rstrip("/").removesuffix("/check").removesuffix("/v2") + "/v2/")
    except httpx.InvalidURL as error:
        raise AntheError(f"--upstream {address}: {error}") from error
    if url.scheme not in ("http", "https") or not url.host:
        raise AntheError(f"--upstream {address}: give a URL such as http://127.0.0.1:8010")
    return url


class Upstream:
    """Each question gets None for an answer while the server is down."""

    def __init__(self, address: str) -> None:
        self._client = httpx.AsyncClient(
            base_url=api_url(address),
            headers={FORWARDED: "1"},
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            trust_env=False,  # the text goes to that address, and through no proxy
        )
        self._down = False

    async def check(self, fields: Mapping[str, str]) -> dict[str, Any] | None:
        answer = await self._ask(self._client.build_request("POST", "check", data=fields), _Answer)
        return answer.model_dump() if answer else None

    async def languages(self) -> list[dict[str, Any]] | None:
        answer = await self._ask(self._client.build_request("GET", "languages"), _Languages)
        return answer.model_dump() if answer else None

    async def close(self) -> None:
        await self._client.aclose()

    async def _ask(self, request: httpx.Request, shape: type[_Shape]) -> _Shape | None:
        try:
            response = await asyncio.wait_for(self._client.send(request), _ANSWER_SECONDS)
            if response.status_code != HTTPStatus.OK:
                self._note_failure(f"status {response.status_code}")
                return None
            answer = shape.model_validate_json(response.content)
        except (httpx.HTTPError, TimeoutError) as error:
            self._note_failure(type(error).__name__)
            return None
        except ValidationError:
            self._note_failure("not a LanguageTool answer")
            return None
        self._down = False
        return answer

    def _note_failure(self, cause: str) -> None:
        if not self._down:
            _log.warning("The upstream server failed (%s); anthe answers alone meanwhile.", cause)
        self._down = True
