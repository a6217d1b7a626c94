"""Fields: citations, cross-references and other text that Word or an add-in writes."""

from dataclasses import dataclass, field

from anthe.formats.word.elements import Element, attribute, has_ancestor, name, tags
from anthe.limits import check_nesting

_CONTENT = ("t", "tab", "br", "cr", "noBreakHyphen", "sym", "drawing", "pict", "object")


@dataclass
class Field:
    """Its nodes lie side by side between two marks, and may run over many paragraphs."""

    nodes: list[Element]
    instruction: list[str] = field(default_factory=list)

    @property
    def result(self) -> str:
        return "".join(node.text or "" for node in self.nodes if name(node) == "t")

    @property
    def is_link(self) -> bool:
        return is_link("".join(self.instruction))


def is_link(instruction: str) -> bool:
    """The text of a link is the writer's own, unlike that of other fields."""
    return instruction.lstrip().upper().startswith("HYPERLINK")


def find_fields(root: Element) -> dict[Element, Field]:
    """The outermost field that each node belongs to. A link claims only its first mark.

    A field that never ends claims nothing, or it would hide the rest of the document.
    """
    owners: dict[Element, Field] = {}
    unfinished: list[Field] = []
    for node in root.iter(*tags("fldChar", "instrText", *_CONTENT)):
        mark = attribute(node, "fldCharType")
        if not (mark or unfinished) or has_ancestor(node, "del", "moveFrom"):
            continue
        if mark == "begin":
            unfinished.append(Field([node]))
            check_nesting(len(unfinished), "fields")
        elif unfinished:
            unfinished[-1].nodes.append(node)
            if name(node) == "instrText":
                unfinished[-1].instruction.append(node.text or "")
            elif mark == "end":
                ended = unfinished.pop()
                owners |= dict.fromkeys(ended.nodes[:1] if ended.is_link else ended.nodes, ended)
                if unfinished:
                    unfinished[-1].nodes += ended.nodes
    return owners
