import pytest


@pytest.fixture
def saved(tmp_path):
    """Writes a file, and returns its path. `home/bestiary` is the data folder's."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
