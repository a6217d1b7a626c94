"""The variants of English, by LanguageTool's codes."""

from typing import Any, NamedTuple


class Variant(NamedTuple):
    code: str
    name: str
    dialect: str  # as in the settings

    def as_listed(self) -> dict[str, str]:
        return {"name": self.name, "code": "en", "longCode": self.code}

    def as_used(self) -> dict[str, Any]:
        named = {"name": self.name, "code": self.code}
        return named | {"detectedLanguage": named | {"confidence": 1.0}}


VARIANTS = (
    Variant("en", "English", "any"),
    Variant("en-US", "English (US)", "american"),
    Variant("en-GB", "English (GB)", "british"),
    Variant("en-AU", "English (Australian)", "british"),
    Variant("en-CA", "English (Canadian)", "any"),
    Variant("en-NZ", "English (New Zealand)", "british"),
    Variant("en-ZA", "English (South African)", "british"),
)


def variant_of(language: str) -> Variant | None:
    """Plain English for a region that is not listed, and None for another language."""
    code = language.lower().replace("_", "-")
    if code.partition("-")[0] != "en":
        return None
    return next((variant for variant in VARIANTS if variant.code.lower() == code), VARIANTS[0])
