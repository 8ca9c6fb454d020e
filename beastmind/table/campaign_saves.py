"""Where campaigns are kept: a folder each, with the campaign's save and a save for each fight."""

import hashlib
import re
from pathlib import Path

from beastmind.errors import fold
from beastmind.formats.saves import SUFFIX, home

CAMPAIGN_FILE = f"campaign{SUFFIX}"


def campaign_path(name: str) -> Path:
    """Names that differ only in case or spacing are the same campaign."""
    digest = hashlib.sha256(fold(name).encode(errors="replace")).hexdigest()[:8]
    stem = re.sub("[^a-z0-9]", "", fold(name))[:30]
    return home() / "campaigns" / f"{stem}-{digest}" / CAMPAIGN_FILE


def campaigns_by_time() -> dict[Path, int]:
    """When each campaign was last played, the latest first."""
    times = {
        path: max(save.stat().st_mtime_ns for save in path.parent.glob(f"*{SUFFIX}"))
        for path in home().glob(f"campaigns/*/{CAMPAIGN_FILE}")
    }
    return dict(sorted(times.items(), key=lambda item: item[1], reverse=True))
