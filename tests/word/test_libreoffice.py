import shutil
import subprocess

import pytest
from lxml import etree
from support import fake_checker
from word_support import docx, paragraph

from anthe.content import check_content, comment_content, fix_content

SOFFICE = shutil.which("soffice")


@pytest.mark.skipif(not SOFFICE, reason="LibreOffice is not installed")
def test_libreoffice_sees_the_revisions_and_the_comments(tmp_path):
    data = docx(
        paragraph("It is a error.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        footnotes='<w:footnote w:id="0" w:type="separator"><w:p/></w:footnote>'
        '<w:footnote w:id="1" w:type="continuationSeparator"><w:p/></w:footnote>'
        f'<w:footnote w:id="2">{paragraph("So is a essay.")}</w:footnote>',
    )
    checker = fake_checker()
    findings = check_content(checker, data, "docx").findings
    (tmp_path / "fixed.docx").write_bytes(fix_content(checker, data, "docx").data)
    (tmp_path / "commented.docx").write_bytes(comment_content(data, findings))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        SOFFICE,
        profile,
        "--headless",
        "--convert-to",
        "fodt",
        "fixed.docx",
        "commented.docx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)

    def authors(name, tag):
        return [
            e.text for e in etree.parse(tmp_path / name).iterfind(f".//{{*}}{tag}//{{*}}creator")
        ]

    assert authors("fixed.fodt", "insertion") == authors("fixed.fodt", "deletion") == ["anthe"] * 2
    assert authors("commented.fodt", "annotation") == ["anthe"] * 2
