"""The package as users get it: built, installed, and run far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, text

PIP = [sys.executable, "-m", "pip", "--quiet"]


def call(*command, **more):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(source):
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", "wheels", source)
    return next(Path("wheels").glob("playaid-*.whl"))


def as_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        call(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packed", [as_wheel, as_git_url])
def test_an_installed_copy_works_without_the_checkout(packed, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "*venv")
    )
    call(*PIP, "install", "--no-deps", "--target", "site", packed(source))
    shutil.rmtree(source, ignore_errors=True)

    # -S leaves out the editable install's hooks; the dependencies come from this path.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *libraries])}
    python = [sys.executable, "-S"]
    assert str(tmp_path) in call(*python, "-c", "import playaid; print(playaid.__file__)", env=env)
    call(*python, "-m", "playaid", "new", "game", env=env)
    assert "Verified" in call(*python, "-m", "playaid", "build", "game", env=env)
    assert "Longsword +1" in text("output/sheets/Brannoc.pdf")

    def shipped(folder):
        found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in found if path.is_file()}

    for own, installed in (("generator", ""), ("templates", "templates"), ("fonts", "fonts")):
        assert shipped(ROOT / own) <= shipped(tmp_path / "site/playaid" / installed)
