"""Applying a ruling while another command is waiting for its dice."""

from contextlib import suppress
from dataclasses import replace

from beastmind.errors import InputError
from beastmind.rules.game import Game
from beastmind.rules.live.commands import BEGIN, CommandResult, CommandRunner
from beastmind.rules.live.snapshots import Snapshot
from beastmind.rules.rulings.context import NotYetError
from beastmind.rules.text.menus import CombatantView


def _turn(rules: Game, snapshot: Snapshot) -> object:
    fight = snapshot.fights(rules).first
    return fight.actor, fight.winner, fight.turns


def _visible_state(rules: Game, snapshot: Snapshot) -> tuple[list[CombatantView], object]:
    narrator, fight = rules.narrator(snapshot.names), snapshot.fights(rules).first
    return narrator.combatants(fight), narrator.tracks(fight)


def _health(rules: Game, snapshot: Snapshot) -> object:
    sheets, _ = _visible_state(rules, snapshot)
    return [(sheet.hp, sheet.status) for sheet in sheets]


def interrupt(
    runner: CommandRunner, now: Snapshot, partial: CommandResult, ruling: str
) -> Snapshot:
    """Apply the ruling before the pending command, and then run that command again.

    Raises NotYetError if that would change anything that has already been shown.
    """
    rules = runner.rules
    applied = runner.attempt(now, ruling)
    if applied.roll or now.queued:
        raise NotYetError
    ruled, rerun = applied.after, None
    if _turn(rules, now) == _turn(rules, ruled):
        with suppress(InputError):
            rerun = runner.attempt(ruled, partial.command, now.faces)
    if rerun is None:  # the ruling ended the turn, or made the choice illegal
        if _health(rules, now) != _health(rules, partial.after):
            raise NotYetError
        said = [*ruled.said, "  That roll is no longer needed."]
        return replace(ruled, pending=None, faces=[], said=said)
    shown = partial.after.said
    if rerun.after.said[: len(shown)] != shown or rerun.faces_used != len(now.faces):
        raise NotYetError
    if rerun.roll and now.pending != BEGIN:  # the order of the two must make no difference
        so_far = replace(partial.after, settings=now.settings | {"manual": []})
        ruling_last = runner.attempt(so_far, ruling, settle=False)
        if _visible_state(rules, ruling_last.after) != _visible_state(rules, rerun.after):
            raise NotYetError
    result = rerun.snapshot(ruled, partial)
    return replace(result, said=ruled.said + result.said, public=ruled.public + result.public)
