"""Loading a `Game` by name, and adding one at run time."""

import copyreg
import warnings
from pkgutil import resolve_name

from beastmind.errors import InputError
from beastmind.rules.game import Game
from beastmind.rules.registry import System, add_system, system_like, system_named

_LOADED: dict[str, Game] = {}


def ruleset(system: str) -> Game:
    """The game of this name. No other game is imported."""
    if system not in _LOADED:
        found = system_named(system)
        system = found.name
        if system not in _LOADED:
            _remember(_import_game(found))
    return _LOADED[system]


def register_game(game: Game) -> None:
    """Add a game, and its Gymnasium id, to this process. Other processes need an entry point."""
    if not isinstance(game, Game):
        raise InputError(f"register_game takes an instance of a Game subclass, not {game!r}.")
    taken = system_like(game.name)
    if taken is None:
        add_system(System(game.name, game.folder))
        _remember(game)
    elif ruleset(taken.name) is not game:
        raise InputError(f"there is already a game called {taken.name}.")


def _remember(game: Game) -> None:
    _LOADED[game.name] = game
    copyreg.pickle(type(game), lambda game: (ruleset, (game.name,)))  # a copy is the same object


def _import_game(system: System) -> Game:
    reference, *rivals = system.references
    if rivals and system.built_in:
        ignored = f"{system.name} is a built-in game, so the plug-in {rivals[0]} is ignored."
        warnings.warn(ignored, stacklevel=3)
    elif rivals:
        both = " and ".join(system.references)
        raise InputError(f"{both} each add a game called {system.name}. Keep only one installed.")
    failure = f"cannot load the game {system.name} from {reference}"
    try:
        game = resolve_name(reference)
    except Exception as error:  # a plug-in's own code can raise anything
        if system.built_in:
            raise
        raise InputError(f"{failure}: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game):
        raise InputError(f"{failure}: it is not an instance of a beastmind.Game subclass.")
    if getattr(game, "name", None) != system.name:
        raise InputError(f'{failure}: its name must be "{system.name}", as in the entry point.')
    return game
