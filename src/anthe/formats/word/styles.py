"""What a paragraph's or a run's formatting says about its text."""

import re
from typing import NamedTuple

from anthe.formats.word.elements import Element, attribute, child, is_on, tags
from anthe.formats.word.package import Package
from anthe.prose import Role

# Word stores the names of its built-in styles in English, whatever language it shows.
_ROLES = {
    Role.HEADING: re.compile(r"heading|title"),
    Role.CAPTION: re.compile(r"caption|^(header|footer|author|date|signature)$"),
    Role.LIST_ITEM: re.compile(r"^list"),
}
_QUOTATION = re.compile(r"quot(e|ation)|^block text")
_CODE = re.compile(r"\bcode|verbatim|preformatted|source ?text|listing|macro text|html keyboard")
_GENERATED = re.compile(r"^(toc|index|contents) ?\d|^table of|bibliography")
_MONOSPACE = re.compile(r"courier|consol|\bmono\b|menlo|monaco|\bcode\b|typewriter", re.IGNORECASE)
_OUTLINE_LEVELS = frozenset("012345678")  # 9 is body text


class ParagraphStyle(NamedTuple):
    role: Role
    quoted: bool
    is_prose: bool  # not code, a table of contents or a bibliography


class Styles:
    def __init__(self, package: Package) -> None:
        self._styles = {
            attribute(style, "styleId"): style
            for part in package.related("styles")
            for style in package.tree(part).iterchildren(*tags("style"))
        }
        self._lineages: dict[str, tuple[list[Element], list[str]]] = {}
        # A manuscript typed in Courier throughout is not code.
        self._font_marks_code = self._monospace_share(package.tree(package.main)) < 0.8

    def of_paragraph(self, paragraph: Element) -> ParagraphStyle:
        own = child(paragraph, "pPr")
        styles, names = self._lineage(attribute(child(own, "pStyle")))
        layers = [own, *(child(style, "pPr") for style in styles)]
        return ParagraphStyle(
            _role(names, layers),
            quoted=any(map(_QUOTATION.search, names)),
            is_prose=not any(_CODE.search(name) or _GENERATED.search(name) for name in names),
        )

    def is_code(self, run: Element) -> bool:
        names = self._lineage(attribute(child(run, "rPr", "rStyle")))[1]
        return any(map(_CODE.search, names)) or (self._font_marks_code and self._is_monospace(run))

    def is_hidden(self, run: Element) -> bool:
        return is_on(_nearest(self._run_layers(run), "vanish"))

    def _is_monospace(self, run: Element) -> bool:
        font = attribute(_nearest(self._run_layers(run), "rFonts"), "ascii")
        return _MONOSPACE.search(font) is not None

    def _monospace_share(self, root: Element) -> float:
        lengths = {True: 0, False: 0}
        for run in root.iter(*tags("r")):
            lengths[self._is_monospace(run)] += len(run.findtext("{*}t") or "")
        return lengths[True] / max(sum(lengths.values()), 1)

    def _run_layers(self, run: Element) -> list[Element | None]:
        own = child(run, "rPr")
        styles = self._lineage(attribute(child(own, "rStyle")))[0]
        return [own, *(child(style, "rPr") for style in styles)]

    def _lineage(self, style_id: str) -> tuple[list[Element], list[str]]:
        """A style and those that it is based on, with their names."""
        if style_id not in self._lineages:
            line: dict[str, Element] = {}
            current = style_id
            while current in self._styles and current not in line:
                line[current] = self._styles[current]
                current = attribute(child(line[current], "basedOn"))
            names = [attribute(child(style, "name")).lower() for style in line.values()]
            self._lineages[style_id] = list(line.values()), names or [style_id.lower()]
        return self._lineages[style_id]


def _nearest(layers: list[Element | None], setting: str) -> Element | None:
    """The setting in force. `layers` go from direct formatting to the most basic style."""
    found = (child(layer, setting) for layer in layers)
    return next((element for element in found if element is not None), None)


def _role(names: list[str], layers: list[Element | None]) -> Role:
    if attribute(_nearest(layers, "outlineLvl")) in _OUTLINE_LEVELS:
        return Role.HEADING
    for name in names:
        for role, pattern in _ROLES.items():
            if pattern.search(name):
                return role
    numbering = attribute(child(_nearest(layers, "numPr"), "numId"))
    return Role.BODY if numbering in ("", "0") else Role.LIST_ITEM
