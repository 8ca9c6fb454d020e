"""Downtime Activities: Train, Reconnect, Explore, Craft or Repair, and Socialize.

Each day, each of the player's beasts and binders takes one.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from beastmind.formats.matching import fold
from beastmind.rules.adventuring import SUCCESS, Narration, Prompt, TaskStep
from beastmind.rules.parties import Party
from ..state import BINDER, Item
from ..text.names import STATS
from . import growth, social, status
from .attempts import Attempt, SceneState
from .exploration import Ability, Adventurer, prepare_test
from .schema import Downtime, DowntimeNpc, tables

TRAINING_DIFFICULTY = 2
RECONNECT, EXPLORE, SOCIALIZE, FIRST_CRAFT, FIRST_TRAINING = 1, 2, 3, 4, 6
MAX_TRAINABLE = 7
CRAFTING_TALENTS = ("Tinkering",)
AFTER_RECONNECTING = "The pair's next social roll has Boost."
AFTER_SCOUTING = "The next Exploration Test has Boost."
STAT_OF_ROLL = {
    "melee": "brawn",
    "ranged": "technique",
    "dodge": "agility",
    "initiative": "agility",
}

ActivityResult = tuple[Party, list[str], Narration | None]
Activity = Callable[[Party, bool], ActivityResult]


def successes_for(rank: int) -> int:
    """How many successes in training it takes to reach this rank."""
    return rank + 1


def trainable(one: Adventurer) -> list[Ability]:
    """The adventurer's own abilities, then those that they could learn, at rank 0."""
    abilities = list(one.abilities)
    for name, uses in tables()["talents" if one.is_binder else "trained_qualities"].items():
        covered = not one.is_binder and any(uses in known.applies_to for known in abilities)
        if not (covered or one.has([name])):
            abilities.append(Ability(name, 0, () if one.is_binder else (uses,)))
    if one.is_binder:  # a binder is offered one new Talent at a time
        del abilities[len(one.abilities) + 1 :]
    return abilities[:MAX_TRAINABLE]


def stat_of(ability: Ability) -> str:
    by_name = {fold(name): stat for name, stat in tables()["talents"].items()}
    by_name |= {fold(name): about["stat"] for name, about in tables()["qualities"].items()}
    use = next(iter(ability.applies_to), None) or by_name.get(fold(ability.name), "spirit")
    return use if use in STATS else STAT_OF_ROLL[use]


def progress_line(ability: str, rank: int, done: int) -> str:
    return f"{ability}: {done} of {successes_for(rank)} toward rank {rank}."


def _practice(party: Party, one: Adventurer, ability: Ability) -> int:
    return status.notes(party).get("practice", {}).get(f"{one.name}: {ability.name}", 0)


def train(one: Adventurer, ability: Ability, party: Party, passed: bool) -> ActivityResult:
    if not passed:
        return party, [], None
    rank, done = ability.rank + 1, _practice(party, one, ability) + 1
    said = progress_line(ability.name, rank, done)
    if done >= successes_for(rank):
        learnt = {"name": ability.name, "rank": rank, "applies_to": list(ability.applies_to)}
        party = growth.raise_rank(party, one.member, one.is_binder, learnt)
        done, said = 0, f"{one.name}'s {ability.name} rises to rank {rank}."
    practice = status.notes(party).get("practice", {}) | {f"{one.name}: {ability.name}": done}
    return party.with_notes(practice=practice), [said], None


def reconnect(one: Adventurer, party: Party, _: bool) -> ActivityResult:
    pairs = [*status.notes(party).get("reconnected", ()), one.member]
    return party.with_notes(reconnected=pairs), [AFTER_RECONNECTING], None


def explore(narration: Narration | None, party: Party, _: bool) -> ActivityResult:
    if narration:
        return party, [], narration
    return party.with_notes(scouted=True), [AFTER_SCOUTING], None


def craft(one: Adventurer, item: Item, party: Party, passed: bool) -> ActivityResult:
    return (*status.give(party, [item] * passed, one.member), None)


def socialize(scene: SceneState, one: Adventurer, company: DowntimeNpc) -> Attempt:
    test = social.social_test(scene, company, one)

    def activity(party: Party, passed: bool) -> ActivityResult:
        party = social.after_meeting(party, company.npc, test, passed)
        return (*status.give(party, company.item * passed), company if passed else None)

    text = f"Socialize with {company.npc}"
    return Attempt(SOCIALIZE, text, partial(_finish, activity, SOCIALIZE), test)


def _finish(activity: Activity, key: int, scene: SceneState, passed: bool) -> TaskStep:
    party, said, story = activity(scene.party, passed)
    scene, left = scene.with_party(party), scene.progress["left"] - 1
    if not left:
        return scene.ends(SUCCESS, *said, story=story)
    found = [*scene.progress["found"], key] if story else scene.progress["found"]
    habits = [*scene.progress["habits"][1:], key]
    return scene.goes_on(*said, story=story, left=left, found=found, habits=habits)


def _activities(scene: SceneState, given: Downtime, one: Adventurer) -> Iterator[Attempt]:
    party, found = scene.party, scene.progress["found"]

    def offer(key: int, text: str, activity: Activity) -> Attempt:
        return Attempt(key, text, partial(_finish, activity, key), worthwhile=False)

    if one.who >= BINDER and one.member not in status.notes(party).get("reconnected", ()):
        yield offer(RECONNECT, f"Reconnect with {one.member}", partial(reconnect, one))
    lead = None if EXPLORE in found else given.explore
    if lead or not status.notes(party).get("scouted"):
        text = "Explore: ask about, and look around" if lead else "Explore: scout the way ahead"
        yield replace(offer(EXPLORE, text, partial(explore, lead)), worthwhile=bool(lead))
    if given.socialize and SOCIALIZE not in found:
        yield socialize(scene, one, given.socialize)
    for key, kind in enumerate(tables()["crafted"] if one.who >= BINDER else (), FIRST_CRAFT):
        item = tables()["items"][kind]
        making = partial(craft, one, Item[kind.upper()])
        test = prepare_test(one, "technique", item["difficulty"], CRAFTING_TALENTS)
        attempt = offer(key, f"Craft a {item['name']} ({item['does']})", making)
        yield replace(attempt, test=test)
    for key, ability in enumerate(trainable(one), FIRST_TRAINING):
        if ability.rank < status.house_rule(party, "highest_rank"):
            rank, use = ability.rank + 1, "".join(f" ({use})" for use in ability.applies_to[:1])
            done = f"{_practice(party, one, ability)} of {successes_for(rank)}"
            test = prepare_test(one, stat_of(ability), TRAINING_DIFFICULTY, (ability.name,))
            text = f"Train {ability.name}{use}: {done} toward rank {rank}"
            yield replace(offer(key, text, partial(train, one, ability)), test=test)


def downtime(scene: SceneState, given: Downtime) -> Prompt[Attempt]:
    pairs = growth.own_pairs(scene.party) or scene.party.members
    everyone = [one for member in pairs for one in reversed(status.pair(scene.party, member))]
    if "left" not in scene.progress:
        begun = scene.goes_on(left=given.days * len(everyone), found=[], habits=[0] * len(everyone))
        days = f"{given.days} day{'s' * (given.days > 1)} of downtime"
        return Prompt("", [Attempt(1, "", lambda *_: begun, facts=[days])])
    day, turn = divmod(-scene.progress["left"], len(everyone))
    adventurer, day = everyone[turn], given.days + day + 1
    attempts = list(_activities(scene, given, adventurer))
    abilities = enumerate(trainable(adventurer), FIRST_TRAINING)
    for_combat = [key for key, ability in abilities if ability.applies_to]
    if training := [one for one in attempts if one.key >= FIRST_TRAINING]:
        best = max(training, key=lambda one: (one.key in for_combat, one.test and one.test.chance))
        attempts[attempts.index(best)] = replace(best, worthwhile=True)
    habit = scene.progress["habits"][0]
    usual = next((one.key for one in attempts if one.key == habit and habit >= FIRST_CRAFT), None)
    idle = partial(_finish, lambda party, _: (party, [], None), 0)
    heading = f"Downtime, day {day} of {given.days}. What does {adventurer.name} do?"
    return Prompt(heading, attempts or [Attempt(1, "Idle", idle)], adventurer.member, usual)
