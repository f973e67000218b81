"""Installed away from the checkout, it still has its grammar and its templates."""

import os
import subprocess
import sys

import pytest

from tests import outside

PIP = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", folder, outside.ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    outside.program("git")
    if not (outside.ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return f"git+{outside.ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_main_job_runs_from_an_installed_copy(tmp_path, source):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, source(tmp_path)], check=True)
    settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}, "text": True}
    where = subprocess.check_output([sys.executable, "-c", "import dealerpy; print(dealerpy.__file__)"], **settings)
    assert where.startswith(str(site))
    job = [site / "bin" / "dealerpy", outside.ROOT / "scripts" / "one_spade_opening.dlr", "-p", "100", "-o", "a.html"]
    assert "Produced 100 hands" in subprocess.check_output(job, **settings)
    assert "Board 100" in (tmp_path / "a.html").read_text(encoding="utf-8")
