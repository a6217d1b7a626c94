"""Every refusal is plain text that starts "Error: ", which LanguageTool's clients show as it is."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from anthe.errors import AntheError


def error_response(
    status: int, cause: str, headers: Mapping[str, str] | None = None
) -> PlainTextResponse:
    body = f"Error: {cause}".encode(errors="backslashreplace")
    return PlainTextResponse(body, status, headers)


def first_fault(error: ValidationError | RequestValidationError) -> str:
    """Which field is wrong and why, without the field's value."""
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return f"not valid JSON ({fault['ctx']['error']})"
    if isinstance(fault["input"], bytes):
        return "send JSON, with the header Content-Type: application/json"
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg']}" if place else str(fault["msg"])


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(AntheError)
    async def bad_input(_: Request, error: AntheError) -> PlainTextResponse:
        return error_response(HTTPStatus.BAD_REQUEST, str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_field(_: Request, error: RequestValidationError) -> PlainTextResponse:
        return error_response(HTTPStatus.BAD_REQUEST, first_fault(error))

    @app.exception_handler(HTTPException)
    async def refusal(_: Request, error: HTTPException) -> PlainTextResponse:
        return error_response(error.status_code, error.detail, error.headers)
