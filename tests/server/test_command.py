"""`anthe serve` as a user starts it, with the shipped model."""

import os
import signal
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from anthe.cli import main
from anthe.server.listening import open_socket


@pytest.mark.skipif(sys.platform == "win32", reason="a child cannot be sent Ctrl+C there")
def test_it_serves_on_loopback_with_the_settings_and_keeps_no_text(tmp_path):
    (tmp_path / "anthe.toml").write_text('[pronunciations]\nZXQ = "an"\n')
    private = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), str(tmp_path))
    with subprocess.Popen(
        [sys.executable, "-m", "anthe", "serve", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | private,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's & ignores it
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            query = {"language": "en", "text": "My secret is in a ZXQ file. It was best day ever."}
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                matches = client.get("/v2/check", params=query).json()["matches"]
                foreign = client.get("/", headers={"Host": "site.example"})
        finally:
            server.send_signal(signal.SIGINT)
        output = server.stdout.read()

    assert [match["replacements"][0]["value"] for match in matches] == ["an", "the best"]
    assert (foreign.status_code, server.returncode) == (400, 0)
    assert "secret" not in output and "Traceback" not in output
    assert [path.name for path in tmp_path.rglob("*")] == ["anthe.toml"]


def test_a_taken_port_is_one_line():
    with open_socket("127.0.0.1", 0) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert result.output.count("\n") == 1 and "--port" in result.output
