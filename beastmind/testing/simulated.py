"""Checks of a game's compiled rules, on batches of simulated fights."""

from collections.abc import Iterator

import numpy as np

from beastmind.policies.questions import ROUNDS_BEFORE_GIVING_UP
from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import (
    FEATURE_LIMIT,
    MAX_AIMED_VERBS,
    MAX_COMBATANTS,
    MAX_PLAIN_VERBS,
    START,
    Mask,
    Numbers,
    Suite,
)
from beastmind.rules.dice import Tray
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, recipe_for
from beastmind.rules.game import Game
from beastmind.rules.invariants import check_invariants
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.versions import layouts_of

MAX_STEPS = 20_000
FIGHTS = 100  # in a batch


def require(condition: object, rule: str) -> None:
    """Like `assert`, but `python -O` keeps it."""
    if not condition:
        raise AssertionError(rule)


def generated(game: Game, suite: Suite, sizes: tuple[int, int], seed: int = 0) -> Fights:
    recipe = recipe_for(suite, *sizes)
    return Fights.set_up(game.empty(), FIGHTS, new_tray(seed), recipe, game.layout)


def _batches(game: Game) -> Iterator[Fights]:
    """Fights of every kind and size, which have not begun."""
    yield generated(game, Suite.STANDARD, game.team_sizes)
    for largest in (1, 3, 6, MAX_COMBATANTS // 2):
        yield generated(game, Suite.VARIED, (1, largest), seed=largest)
    for path in game.encounter_files():
        yield Fights.set_up(load_encounter(path, game.name), FIGHTS, new_tray(0), None, game.layout)


def _until_over(fights: Fights, tray: Tray) -> Iterator[Fights]:
    """Begin the fights, then yield those that are not over, for the caller to step."""
    fights.records["capped"] = True
    fights.step(START, tray)
    for _ in range(MAX_STEPS):
        fights = fights[~fights.over]
        if not len(fights):
            return
        yield fights
    raise AssertionError("a fight must end. If `capped` is set, declare a stand-off at some round.")


def _random_actions(masks: Mask, rng: np.random.Generator) -> Numbers:
    actions: Numbers = ((1 + rng.random(masks.shape)) * masks).argmax(axis=1)
    return actions


def check_layout(game: Game) -> None:
    layout = game.layout
    require(layout.row_features >= 3, "a row starts with three features: ally, enemy and actor.")
    require(1 <= layout.plain_verbs <= MAX_PLAIN_VERBS, f"have 1 to {MAX_PLAIN_VERBS} plain verbs.")
    require(1 <= layout.aimed_verbs <= MAX_AIMED_VERBS, f"have 1 to {MAX_AIMED_VERBS} aimed verbs.")
    saved_names = [layout.saved_name(action) for action in range(layout.actions(2))]
    for names in (layout.feature_names(2), layout.action_names(2), saved_names):
        require(len(set(names)) == len(names), "every feature and action needs its own name.")
    kept = len(SYSTEMS[game.name].env_ids) == layout.version
    require(kept, "each layout but the newest needs a file in content/layouts, from `keep_layout`.")
    layouts_of(game)  # this refuses one with a name that the newest has lost


def check_generator(game: Game) -> None:
    for suite in (Suite.STANDARD, Suite.VARIED):
        one, same, other = (generated(game, suite, (2, 3), seed).records for seed in (1, 1, 2))
        require(one.tobytes() == same.tobytes(), "`generate` must draw only from the tray.")
        differ = one["combatants"].tobytes() != other["combatants"].tobytes()
        require(differ, "`generate` must give different fights for different seeds.")
        fits = (one["count"] >= 4) & (one["count"] <= 6)
        require(fits.all(), "`generate` must keep each team within the recipe's sizes.")


def _check_decision(fights: Fights) -> None:
    rows, layout = fights.rows(), fights.rules.layout
    allowed = fights.legal(MAX_COMBATANTS, everything=True)
    choices = allowed.sum(axis=1)
    require((choices > 1).all(), "`step` must play on until `legal` offers more than one choice.")
    require(not allowed[:, layout.actions(rows) :].any(), "`legal` must aim only at combatants.")
    masks = fights.legal(MAX_COMBATANTS)
    require(masks.any(axis=1).all(), "`restrict` must leave at least one choice.")
    require((masks <= allowed).all(), "`restrict` must only remove choices.")

    features = fights.observe(rows + 1)  # the spare row catches writes past the end
    in_range = np.abs(features) <= FEATURE_LIMIT
    if not in_range.all():
        name = layout.feature_names(rows + 1)[in_range.all(axis=0).argmin()]
        raise AssertionError(f"the feature {name} must be finite and within +/-{FEATURE_LIMIT:g}.")
    by_row = features[:, layout.general_features :].reshape(len(fights), rows + 1, -1)
    require(not by_row[:, -1].any(), "`observe` must write only within the layout's sizes.")
    actors_row = by_row[np.arange(len(fights)), fights.column("actor")]
    marked = (actors_row[:, :3] == [1, 0, 1]).all() and (by_row[..., 2].sum(axis=1) == 1).all()
    require(marked, "`observe` must start each row with `observe_identity`.")


def check_random_fights(game: Game) -> None:
    rng, tray = np.random.default_rng(0), new_tray(0)
    for batch in _batches(game):
        for fights in _until_over(batch, tray):
            _check_decision(fights)
            before = fights.copy()
            fights.step(_random_actions(fights.legal(everything=True), rng), tray)
            check_invariants(game, fights, before)
        game.check_ranges(batch)


def check_determinism(game: Game) -> None:
    results = []
    for logging in (False, True):
        rng, tray = np.random.default_rng(1), new_tray(1)
        tray.logging = logging
        batch = generated(game, Suite.VARIED, game.team_sizes)
        for fights in _until_over(batch, tray):
            fights.step(_random_actions(fights.legal(), rng), tray)
        results.append(batch.records.tobytes())
    require(results[0] == results[1], "the same seed must give the same fight, logged or not.")
    require(tray.event_count, "`step` must log what happens, with `emit`.")


def check_scripts(game: Game) -> None:
    rng, tray = np.random.default_rng(2), new_tray(2)
    for batch in _batches(game):
        for fights in _until_over(batch, tray):
            masks, limits, each = fights.legal(), in_character(fights), np.arange(len(fights))
            require(limits.any(axis=1).all(), "an archetype must leave at least one choice.")
            require((limits <= masks).all(), "an archetype must only remove choices.")
            chosen = np.array([Scripted(script).choose(fights) for script in Script])
            for script, actions in zip(Script, chosen, strict=True):
                legal = (masks * np.equal.outer(actions, np.arange(masks.shape[1]))).any(axis=1)
                require(legal.all(), f"the script {script.name.lower()} must choose legally.")
            # Late in a fight, a level with no archetype may not stall. `greedy` is not so bound.
            behaviors = fights.records["combatants"]["behavior"][
                fights.index, fights.column("actor")
            ]
            free = (behaviors == 0) & (fights.column("round_number") > ROUNDS_BEFORE_GIVING_UP)
            in_limits = limits[each, chosen[Script.BEHAVIOR]][~free].all()
            require(in_limits, "an archetype's script must keep to that archetype's limits.")
            # Each fight follows one script. Random moves reach positions that it never would alone.
            scripted = chosen[fights.index % len(Script), each]
            strays = rng.random(len(fights)) < 0.3
            fights.step(np.where(strays, _random_actions(masks, rng), scripted), tray)
