"""The parameters of /v2/check."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, ValidationError

from anthe.errors import AntheError
from anthe.server.errors import first_fault
from anthe.server.languagetool.annotation import AnnotatedText, Piece, markup_piece, text_pieces
from anthe.server.languagetool.languages import VARIANTS, Variant, variant_of

CATEGORY = "GRAMMAR"
_MODES = ("all", "textLevelOnly", "allButTextLevelOnly")
_MAX_FIELDS = 100


class _Annotation(BaseModel):
    text: str | None = None
    markup: str | None = None
    interpret_as: str | None = Field(default=None, alias="interpretAs")


class _Data(BaseModel):
    annotation: list[_Annotation] | None = None
    text: str | None = None


def parse_form(form: bytes) -> dict[str, str]:
    try:
        fields = parse_qsl(
            form.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS
        )
    except UnicodeDecodeError as error:
        raise AntheError("the form is not UTF-8") from error
    except ValueError as error:
        raise AntheError(f"over {_MAX_FIELDS} form fields; percent-encode the text") from error
    return dict(fields)


@dataclass(frozen=True)
class Query:
    fields: Mapping[str, str]

    def __post_init__(self) -> None:
        if not self.fields.get("language"):
            raise AntheError(
                "Missing 'language' parameter, such as language=en-US, in the URL-encoded form"
            )
        if "text" not in self.fields and "data" not in self.fields:
            raise AntheError("Missing 'text' or 'data' parameter")
        if "text" in self.fields and "data" in self.fields:
            raise AntheError("Set only 'text' or 'data' parameter, not both")
        if self.fields.get("mode", "all") not in _MODES:
            raise AntheError(f"'mode' must be one of {', '.join(_MODES)}")

    @property
    def variant(self) -> Variant | None:
        """The English asked for, which for `auto` is the one that the client prefers."""
        if self.fields["language"] != "auto":
            return variant_of(self.fields["language"])
        return next(filter(None, map(variant_of, self._listed("preferredVariants"))), VARIANTS[0])

    @property
    def size(self) -> int:
        return len(self.fields.get("text") or self.fields.get("data", ""))

    @property
    def picky(self) -> bool:
        return self.fields.get("level") == "picky"

    @property
    def wants_articles(self) -> bool:
        """Some clients ask twice, once in each mode, and would show our matches twice."""
        return self.fields.get("mode") != "textLevelOnly"

    def enables(self, rule: str) -> bool:
        return rule in self._listed("enabledRules")

    def allows(self, rule: str) -> bool:
        if rule in self._listed("disabledRules"):
            return False
        if self.enables(rule):
            return True
        if self.fields.get("enabledOnly") in ("true", "yes"):
            return CATEGORY in self._listed("enabledCategories")
        return CATEGORY not in self._listed("disabledCategories")

    def text(self) -> AnnotatedText:
        if "text" in self.fields:
            return AnnotatedText(text_pieces(self.fields["text"]))
        return AnnotatedText(_data_pieces(self.fields["data"]))

    def _listed(self, name: str) -> list[str]:
        return [item.strip() for item in self.fields.get(name, "").split(",")]


def _data_pieces(encoded: str) -> list[Piece]:
    try:
        data = _Data.model_validate_json(encoded)
    except ValidationError as error:
        raise AntheError(f"'data': {first_fault(error)}") from error
    if data.annotation is None and data.text is None:
        raise AntheError("'data' needs the key 'annotation' or 'text'")
    pieces: list[Piece] = []
    for index, item in enumerate(data.annotation or [_Annotation(text=data.text or "")]):
        if item.text is not None and item.markup is None:
            pieces += text_pieces(item.text)
        elif item.markup is not None and item.text is None:
            pieces.append(markup_piece(item.markup, item.interpret_as or ""))
        else:
            raise AntheError(f"'data': annotation.{index} needs either 'text' or 'markup'")
    return pieces
