"""The conformance suite for a game: `check_game(game)`. It needs no test framework."""

from beastmind.rules.game import Game
from beastmind.rules.ruleset import register_game
from beastmind.testing import live, simulated

__all__ = ["ConformanceError", "check_game"]

CHECKS = {
    "the layout": simulated.check_layout,
    "generated fights": simulated.check_generator,
    "random fights": simulated.check_random_fights,
    "repeated fights": simulated.check_determinism,
    "the scripts": simulated.check_scripts,
    "the built-in encounters": live.check_encounters,
    "menus": live.check_menus,
    "physical dice and saves": live.check_dice_and_saves,
}


class ConformanceError(AssertionError):
    """A game breaks a rule that beastmind relies on. The message says what to fix."""


def check_game(game: Game) -> None:
    """Play a few thousand seeded fights, and raise ConformanceError at the first fault.

    A game that is not installed is registered first.
    """
    register_game(game)
    for subject, check in CHECKS.items():
        try:
            check(game)
        except Exception as error:
            is_a_check = isinstance(error, AssertionError)
            cause = error if is_a_check else f"{type(error).__name__}: {error}"
            raise ConformanceError(f"{game.name} fails the check of {subject}: {cause}") from error
