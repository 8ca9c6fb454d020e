"""Where the user's own data is kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("BEASTMIND_HOME") or platformdirs.user_data_dir("beastmind"))
