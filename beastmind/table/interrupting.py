"""A ruling that is made while a step waits for its dice."""

from dataclasses import replace

from beastmind.errors import InputError
from beastmind.rules.game import Game
from beastmind.rules.rulings.referee import NotYetError
from beastmind.rules.text.menus import Sheet
from beastmind.table.deeds import BEGIN, Attempt, Doer
from beastmind.table.moments import Moment


def _turn(rules: Game, moment: Moment) -> object:
    fight = moment.fights(rules).first
    return fight.actor, fight.winner, fight.turns


def _sheets(rules: Game, moment: Moment) -> list[Sheet]:
    return rules.narrator(moment.names).combatants(moment.fights(rules).first)


def _health(rules: Game, moment: Moment) -> object:
    return [(sheet.hp, sheet.status) for sheet in _sheets(rules, moment)]


def _standing(rules: Game, moment: Moment) -> object:
    return _sheets(rules, moment), rules.narrator(moment.names).tracks(moment.fights(rules).first)


def _step_again(doer: Doer, now: Moment, ruled: Moment) -> Attempt | None:
    """None if the ruling leaves no such step to take."""
    if _turn(doer.rules, now) != _turn(doer.rules, ruled):
        return None
    try:
        return doer.attempt(ruled, str(now.pending), now.faces)
    except InputError:
        return None


def slipped_in(doer: Doer, now: Moment, partial: Attempt, ruling: str) -> Moment:
    """The ruling comes before the step. If that would rewrite what has happened, NotYetError."""
    rules, obeyed = doer.rules, doer.attempt(now, ruling, [])
    if obeyed.roll or now.queued:
        raise NotYetError
    ruled = obeyed.after
    if (again := _step_again(doer, now, ruled)) is None:
        if _health(rules, now) != _health(rules, partial.after):
            raise NotYetError
        dropped = [*ruled.said, "  That roll is no longer needed."]
        return replace(ruled, pending=None, faces=[], said=dropped)
    told = partial.after.said
    if again.after.said[: len(told)] != told or again.faces_used != len(now.faces):
        raise NotYetError
    if again.roll and now.pending != BEGIN:  # it must come to the same, before or after
        so_far = replace(partial.after, settings=now.settings | {"manual": []})
        on_top = doer.attempt(so_far, ruling, [], settle=False)
        if _standing(rules, on_top.after) != _standing(rules, again.after):
            raise NotYetError
    result = again.moment(ruled, str(now.pending), now.faces, partial)
    return replace(result, said=ruled.said + result.said, public=ruled.public + result.public)
