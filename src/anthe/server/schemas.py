"""The bodies of the JSON API."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from anthe.finding import Finding, Level


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Any constraint makes pydantic look inside the string, and so refuse half a surrogate pair.
    text: Annotated[str, Field(min_length=0)]


class Source(Text):
    input_format: Literal["txt", "md", "tex", "rst", "html"] = "txt"
    level: Level | None = Field(default=None, description="By default, that of the settings.")


class Findings(BaseModel):
    findings: list[Finding]


class Outcome(BaseModel):
    applied: list[Finding] = Field(description="What was changed.")
    left: list[Finding] = Field(description="What remains for a person to decide.")


class FixedText(Outcome):
    text: str


class FixedFile(Outcome):
    content: str = Field(description="The file's bytes, in Base64.")


class RuleSummary(BaseModel):
    title: str
    explanation: str
