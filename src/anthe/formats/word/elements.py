"""WordprocessingML elements by name, in the transitional and the strict namespace alike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from lxml import etree

Element = etree._Element

_NAMESPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
)


def name(element: Element) -> str:
    """The tag without its namespace."""
    return _split(element.tag)[1]


def is_word(element: Element) -> bool:
    """Drawings and math have a `p`, an `r` and a `t` of their own."""
    return _split(element.tag)[0] in _NAMESPACES


def tags(*names: str) -> list[str]:
    return [f"{{{namespace}}}{name}" for namespace in _NAMESPACES for name in names]


def qualified(like: Element, name: str) -> str:
    """A tag's or an attribute's name in the namespace of `like`."""
    return f"{{{_split(like.tag)[0]}}}{name}"


def child(element: Element | None, *path: str) -> Element | None:
    for step in path:
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{step}"), None)
    return element


def attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(qualified(element, name), "")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off", "none", "baseline")


def ancestors(element: Element, *names: str) -> Iterator[Element]:
    return element.iterancestors(*(f"{{*}}{name}" for name in names))


def has_ancestor(element: Element, *names: str) -> bool:
    return next(ancestors(element, *names), None) is not None


def parent(element: Element) -> Element:
    return next(element.iterancestors())


def make(like: Element, name: str, **attributes: str) -> Element:
    """A new element in the namespace of `like`."""
    named = {qualified(like, key): value for key, value in attributes.items()}
    return like.makeelement(qualified(like, name), named)


def empty_copy(element: Element) -> Element:
    copy = element.makeelement(element.tag)
    for key, value in element.items():
        copy.set(key, value)
    return copy


def set_text(node: Element, text: str) -> None:
    node.text = text
    node.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def split_text(node: Element, cuts: Iterable[int]) -> list[Element]:
    """Cut a `w:t` into several in the same run. The first of them is `node`."""
    text = node.text or ""
    first, *rest = (text[start:end] for start, end in pairwise(sorted({0, *cuts, len(text)})))
    set_text(node, first)
    nodes = [node]
    for part in rest:
        nodes.append(make(node, "t"))
        set_text(nodes[-1], part)
        nodes[-2].addnext(nodes[-1])
    return nodes


@lru_cache(maxsize=1024)
def _split(tag: object) -> tuple[str, str]:
    if not isinstance(tag, str):  # an XML comment or a processing instruction
        return "", ""
    namespace, _, local_name = tag.rpartition("}")
    return namespace[1:], local_name
