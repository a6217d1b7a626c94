"""A .docx as a zip of parts. What is not changed is copied byte for byte."""

import posixpath
import zlib
from copy import copy
from io import BytesIO
from itertools import count
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from anthe.errors import AntheError
from anthe.formats.word.elements import Element, attribute, is_word, name
from anthe.limits import MAX_UNPACKED_BYTES, check_nesting

_CONTENT_TYPES = "[Content_Types].xml"
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


class Package:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._entries = _unpack(data)
        self._names = {part.lower(): part for part in self._entries}  # names ignore case
        self._trees: dict[str, Element] = {}
        self._changed: set[str] = set()
        self.main = self._main_part()

    def tree(self, part: str) -> Element:
        if part not in self._trees:
            self._trees[part] = _parse(part, self._entries[self._stored_name(part)][1])
        return self._trees[part]

    def related(self, kind: str) -> list[str]:
        """The main part's styles, footnotes, headers and so on."""
        return self._targets(self.main, kind)

    def touch(self, part: str) -> None:
        """Note that the part's tree has changed."""
        self._changed.add(part)

    def highest_id(self) -> int:
        """Among the revisions, bookmarks and comments of the parts read so far."""
        ids = (attribute(node, "id") for tree in self._trees.values() for node in tree.iter("*"))
        return max((int(number) for number in ids if number.isdecimal()), default=0)

    def add_part(self, kind: str, root: Element) -> str:
        """Add a part such as `comments` to the main part, and return its name."""
        files = (f"{kind}{number or ''}.xml" for number in count())
        parts = (posixpath.join(posixpath.dirname(self.main), file) for file in files)
        part = next(part for part in parts if part.lower() not in self._names)
        self._add_entry(part, root)
        media = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        self._append(_CONTENT_TYPES, "Override", PartName=f"/{part}", ContentType=media)
        self._relate(kind, posixpath.basename(part))
        return part

    def to_bytes(self) -> bytes:
        if not self._changed:
            return self._data
        rewritten = {self._stored_name(part): _serialize(self.tree(part)) for part in self._changed}
        output = BytesIO()
        with ZipFile(output, "w") as archive:
            for part, (entry, content) in self._entries.items():
                archive.writestr(copy(entry), rewritten.get(part, content))
        return output.getvalue()

    def _main_part(self) -> str:
        for part in self._targets("", "officeDocument"):
            if is_word(self.tree(part)):
                return part
        raise AntheError("a zip archive, but not a Word document; save it as .docx")

    def _stored_name(self, part: str) -> str:
        if part.lower() not in self._names:
            raise _corrupt(f"{part!r} is missing")
        return self._names[part.lower()]

    def _relationships(self, part: str, kind: str) -> list[Element]:
        listing = _listing(part)
        links = self.tree(listing) if listing.lower() in self._names else ()
        return [link for link in links if link.get("Type", "").endswith(f"/{kind}")]

    def _targets(self, part: str, kind: str) -> list[str]:
        folder = "/" + posixpath.dirname(part)
        targets = (unquote(link.get("Target", "")) for link in self._relationships(part, kind))
        paths = {posixpath.normpath(posixpath.join(folder, target))[1:] for target in targets}
        return sorted(paths)

    def _relate(self, kind: str, target: str) -> None:
        listing = _listing(self.main)
        model = self._relationships("", "officeDocument")[0]
        if listing.lower() not in self._names:
            namespace = etree.QName(model).namespace
            self._add_entry(listing, etree.fromstring(f'<Relationships xmlns="{namespace}"/>'))
        taken = {link.get("Id") for link in self.tree(listing)}
        free = next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        relation = posixpath.join(posixpath.dirname(model.get("Type", "")), kind)
        self._append(listing, "Relationship", Id=free, Type=relation, Target=target)

    def _add_entry(self, part: str, root: Element) -> None:
        entry = ZipInfo(part)
        entry.compress_type = ZIP_DEFLATED
        self._entries[part] = entry, b""
        self._names[part.lower()] = part
        self._trees[part] = root
        self.touch(part)

    def _append(self, part: str, tag: str, **attributes: str) -> None:
        root = self.tree(part)
        etree.SubElement(root, root.tag.removesuffix(name(root)) + tag, attributes)
        self.touch(part)


def _listing(part: str) -> str:
    """The part that lists the relationships of `part`."""
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _unpack(data: bytes) -> dict[str, tuple[ZipInfo, bytes]]:
    if not data:
        raise AntheError("an empty file, not a Word document")
    if not data.startswith(b"PK"):
        raise AntheError("not a Word document (a .docx is a zip archive, and this is none)")
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = archive.infolist()
            _check_entries(entries)
            # Reading no more than the stated size keeps a false one within the limit.
            return {e.filename: (e, archive.open(e).read(e.file_size)) for e in entries}
    except _ZIP_ERRORS as error:
        raise _corrupt("its zip archive is cut short or damaged") from error


def _check_entries(entries: list[ZipInfo]) -> None:
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise AntheError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB")
    if any(entry.flag_bits & 1 for entry in entries):
        raise AntheError("a password-protected archive; save a copy without the password")
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise _corrupt("it is packed in a way that Word does not read")


def _parse(part: str, content: bytes) -> Element:
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, huge_tree=True))
    except etree.XMLSyntaxError as error:
        raise _corrupt(f"{part!r} is not well-formed XML, line {error.lineno}") from error
    if root.getroottree().docinfo.internalDTD is not None:
        raise _corrupt(f"{part!r} has a document type declaration, which Word forbids")
    depth, level = 0, [root]
    while level:
        depth += 1
        check_nesting(depth, "elements")
        level = [inner for outer in level for inner in outer if len(inner)]
    return root


def _serialize(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)


def _corrupt(cause: str) -> AntheError:
    return AntheError(f"a corrupt Word file ({cause}); open it in Word and save a repaired copy")
