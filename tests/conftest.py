import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick. PLAYAID_FUZZ=20000 tries that many new cases in each property test instead.
FUZZ = int(os.environ.get("PLAYAID_FUZZ", 0))
settings.register_profile(
    "playaid",
    max_examples=FUZZ or 150,
    derandomize=not FUZZ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("playaid")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def needs():
    """Skips a test that lacks an outside program; in .ci/run, which installs them, fails it."""

    def needs(found, what):
        if not found:
            (pytest.fail if os.environ.get("PLAYAID_NO_SKIPS") else pytest.skip)(f"needs {what}")
        return found

    return needs


@pytest.fixture
def japanese_font(needs):
    found = next(Path("/usr/share/fonts").rglob("ipaexg.ttf"), None)
    return str(needs(found, "the IPAex Gothic font (Debian: fonts-ipaexfont-gothic)"))
