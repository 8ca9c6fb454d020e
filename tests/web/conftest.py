import pytest

from tests.web.support import running


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """That the server is started in."""
    (tmp_path / "table").mkdir()
    monkeypatch.chdir(tmp_path / "table")
    return tmp_path / "table"


@pytest.fixture
def gm(folder):
    with running(folder) as visitor:
        yield visitor
