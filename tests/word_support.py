"""Small Word files written as XML, and an independent way to read their revisions."""

import re
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MEDIA = "application/vnd.openxmlformats-officedocument.wordprocessingml"
PREFIXES = {
    "w": W,
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
}
BODY = "word/document.xml"
_ROOTS = {"header": "hdr", "footer": "ftr"}


def run(text, properties=""):
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*pieces, style="", properties=""):
    """Each piece is XML or else the text of a run."""
    style = style and f'<w:pStyle w:val="{style}"/>'
    content = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f"<w:p><w:pPr>{style}{properties}</w:pPr>{content}</w:p>"


def revision(tag, text, number=900):
    content = run(text).replace("w:t", "w:delText") if tag == "del" else run(text)
    return f'<w:{tag} w:id="{number}" w:author="Eva">{content}</w:{tag}>'


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def link(text):
    return f'<w:hyperlink w:anchor="top">{run(text)}</w:hyperlink>'


def math(text):
    return f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>"


def text_box(content):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="w"><w:drawing>{box}</w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def docx(*body, **others):
    """`others` gives the content of parts such as `footnotes`, `header` and `styles`."""
    parts = {
        "[Content_Types].xml": _content_types(others),
        "_rels/.rels": _relationships({"officeDocument": BODY}),
        "word/_rels/document.xml.rels": _relationships({kind: f"{kind}.xml" for kind in others}),
        BODY: _part("document", f"<w:body>{''.join(body)}</w:body>"),
    }
    for kind, content in others.items():
        parts[f"word/{kind}.xml"] = _part(_ROOTS.get(kind, kind), content)
    return pack(parts)


def pack(parts):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def unpack(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def select(data, path, part=BODY):
    return etree.fromstring(unpack(data)[part]).xpath(path, namespaces=PREFIXES)


def marked(data, part=BODY):
    """The part's text, with anthe's revisions as `[-deleted-]` and `{+inserted+}`."""
    pieces = []
    for node in select(data, "//w:t | //w:delText", part):
        ours = node.xpath("ancestor::*[@w:author='anthe']", namespaces=PREFIXES)
        shape = (
            {"ins": "{{+{}+}}", "del": "[-{}-]"}[etree.QName(ours[-1]).localname] if ours else "{}"
        )
        pieces.append(shape.format(node.text))
    return re.sub(r"-\]\[-|\+\}\{\+", "", "".join(pieces))


def rejected(data):
    """With anthe's revisions rejected: each character or mark, its format and what it lies in."""
    inside_ours = "ancestor::w:ins[@w:author='anthe']"
    described = []
    for node in select(data, f"//w:r[not({inside_ours})]/*[not(self::w:rPr)] | //m:t"):
        outer = [e.tag for e in node.iterancestors() if e.get(f"{{{W}}}author") != "anthe"]
        formats = [e.tag for e in node.xpath("../w:rPr//*", namespaces=PREFIXES)]
        described += [(unit, formats, outer) for unit in node.text or [node.tag]]
    return described


def _part(root, content):
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in PREFIXES.items())
    return f"<w:{root} {declarations}>{content}</w:{root}>"


def _relationships(targets):
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATION}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{links}</Relationships>'


def _content_types(kinds):
    overrides = "".join(
        f'<Override PartName="/word/{kind}.xml" ContentType="{MEDIA}.{kind}+xml"/>'
        for kind in kinds
    )
    return (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default '
        'Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/{BODY}" ContentType="{MEDIA}.document.main+xml"/>{overrides}</Types>'
    )
