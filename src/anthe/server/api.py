"""Our own JSON API, which the web page uses too."""

from base64 import b64encode
from functools import partial

from fastapi import APIRouter, Request

from anthe import formats
from anthe.checker import Checker
from anthe.checks.rules import RULES
from anthe.content import fix_content
from anthe.errors import AntheError
from anthe.finding import Level
from anthe.server.exercise import Exercise, make_exercise
from anthe.server.schemas import Findings, FixedFile, FixedText, RuleSummary, Source, Text
from anthe.server.workers import run_job

_BINARY_BODY = {"required": True, "content": {"application/octet-stream": {}}}
_REFUSAL = {"description": 'One line that starts "Error: ".', "content": {"text/plain": {}}}

router = APIRouter(prefix="/api/v1", responses={"4XX": _REFUSAL, "5XX": _REFUSAL})


@router.post("/check")
async def check(source: Source, request: Request) -> Findings:
    """The article errors of a text, in order. Offsets count code points."""

    def job(checker: Checker) -> Findings:
        found = checker.check(source.text, input_format=source.input_format, level=source.level)
        return Findings(findings=found)

    return await run_job(request, len(source.text), job)


@router.post("/fix")
async def fix(source: Source, request: Request) -> FixedText:
    """The text with its article errors mended."""

    def job(checker: Checker) -> FixedText:
        read = partial(formats.read, input_format=source.input_format)
        fixed = checker.fix_source(source.text, read, level=source.level)
        return FixedText(text=fixed.text, applied=fixed.applied, left=fixed.left)

    return await run_job(request, len(source.text), job)


@router.post("/restore")
async def restore(bare: Text, request: Request) -> Text:
    """A text that has no articles, with the best one in every gap."""

    def job(checker: Checker) -> Text:
        return Text(text=checker.restore(bare.text))

    return await run_job(request, len(bare.text), job)


@router.post("/fix-file", openapi_extra={"requestBody": _BINARY_BODY})
async def fix_file(name: str, request: Request, level: Level | None = None) -> FixedFile:
    """Mend the file that is the request's body. The extension of `name` gives its format."""
    input_format = formats.format_of(name)
    if input_format is None:
        known = ", ".join(f".{known}" for known in formats.FORMATS)
        raise AntheError(f"{name}: anthe cannot read this kind of file; save it as one of {known}")
    data = await request.body()

    def job(checker: Checker) -> FixedFile:
        try:
            fixed = fix_content(checker, data, input_format, level=level)
        except AntheError as error:
            raise AntheError(f"{name}: {error}") from error
        content = b64encode(fixed.data).decode()
        return FixedFile(content=content, applied=fixed.applied, left=fixed.left)

    return await run_job(request, len(data), job)


@router.post("/practice")
async def practice(passage: Text, request: Request) -> Exercise:
    """A text with blanks for its articles, and each blank's answers."""
    job = partial(make_exercise, text=passage.text)
    return await run_job(request, len(passage.text), job)


@router.get("/rules")
async def rules() -> dict[str, RuleSummary]:
    """The rule behind each code."""
    return {
        code: RuleSummary(title=rule.title, explanation=rule.explanation)
        for code, rule in RULES.items()
    }
