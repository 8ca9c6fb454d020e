import pytest

from tests.playthroughs import PLAYTHROUGHS, path_of, playthrough


@pytest.mark.parametrize("case", PLAYTHROUGHS, ids=lambda case: path_of(*case).stem)
def test_a_seeded_fight_plays_as_it_is_stored(case):
    """If the change is meant, `python -m tests.playthroughs` writes them anew."""
    stored = path_of(*case).read_text(encoding="utf-8")
    assert playthrough(*case).splitlines() == stored.splitlines()
