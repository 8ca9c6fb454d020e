"""Downtime Activities: Train, Reconnect, Explore, Craft or Repair, and Socialize.

Each day, each of the player's beasts and binders takes one.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from beastmind.errors import fold
from beastmind.games.arcana_beast.adventuring import growth, social, wellbeing
from beastmind.games.arcana_beast.adventuring.attempts import Attempt, Scene, Turn
from beastmind.games.arcana_beast.adventuring.exploration import Character, Knack, exploration_test
from beastmind.games.arcana_beast.adventuring.sheets import Company, Downtime, lore
from beastmind.games.arcana_beast.state import BINDER, Item
from beastmind.games.arcana_beast.text.names import STATS
from beastmind.rules.adventuring import SUCCESS, News, Step
from beastmind.rules.parties import Party

TRAINING_DIFFICULTY = 2
RECONNECT, EXPLORE, SOCIALIZE, FIRST_CRAFT, FIRST_TRAINING = 1, 2, 3, 4, 6
MOST_TRAINED = 7
STAT_OF_ROLL = {
    "melee": "brawn",
    "ranged": "technique",
    "dodge": "agility",
    "initiative": "agility",
}

Done = tuple[Party, list[str], News | None]
Activity = Callable[[Party, bool], Done]


def successes_for(rank: int) -> int:
    """How many it takes to reach this rank."""
    return rank + 1


def trainable(party: Party, one: Character) -> list[Knack]:
    """What they have, then what they could learn, at rank 0."""
    knacks = list(one.knacks)
    for name, uses in lore()["talents" if one.is_binder else "trained_qualities"].items():
        if not one.has([name]) and (one.is_binder or all(uses not in k.applies_to for k in knacks)):
            knacks.append(Knack(name, 0, () if one.is_binder else (uses,)))
    return knacks[: min(MOST_TRAINED, len(one.knacks) + 1 if one.is_binder else MOST_TRAINED)]


def _stat_of(knack: Knack) -> str:
    by_name = {fold(name): stat for name, stat in lore()["talents"].items()}
    by_name |= {fold(name): about["stat"] for name, about in lore()["qualities"].items()}
    use = next(iter(knack.applies_to), None) or by_name.get(fold(knack.name), "spirit")
    return use if use in STATS else STAT_OF_ROLL[use]


def _practice(party: Party, one: Character, knack: Knack) -> int:
    return int(party.notes.get("practice", {}).get(f"{one.name}: {knack.name}", 0))


def train(one: Character, knack: Knack, party: Party, passed: bool) -> Done:
    if not passed:
        return party, [], None
    rank, done = knack.rank + 1, _practice(party, one, knack) + 1
    said = f"{knack.name}: {done} of {successes_for(rank)} toward rank {rank}."
    if done >= successes_for(rank):
        learnt = {"name": knack.name, "rank": rank, "applies_to": list(knack.applies_to)}
        party = growth.raise_rank(party, one.member, one.is_binder, learnt)
        done, said = 0, f"{one.name}'s {knack.name} rises to rank {rank}."
    practice = party.notes.get("practice", {}) | {f"{one.name}: {knack.name}": done}
    return party.noting(practice=practice), [said], None


def reconnect(one: Character, party: Party, _: bool) -> Done:
    pairs = [*party.notes.get("reconnected", ()), one.member]
    return party.noting(reconnected=pairs), ["The pair's next social roll has Boost."], None


def explore(news: News | None, party: Party, _: bool) -> Done:
    if news:
        return party, [], news
    return party.noting(scouted=True), ["The next Exploration Test has Boost."], None


def craft(one: Character, item: Item, party: Party, passed: bool) -> Done:
    return (*wellbeing.give(party, [item] * passed, one.member), None)


def socialize(scene: Scene, one: Character, company: Company) -> Attempt:
    trial = social.social_test(scene, company, one)

    def activity(party: Party, passed: bool) -> Done:
        party = social.after_meeting(party, company.npc, trial, passed)
        return (*wellbeing.give(party, company.item * passed), company if passed else None)

    text = f"Socialize with {company.npc}"
    return Attempt(SOCIALIZE, text, partial(_finish, activity, SOCIALIZE), trial)


def _finish(activity: Activity, key: int, scene: Scene, passed: bool) -> Step:
    party, said, news = activity(scene.party, passed)
    found = [*scene.progress["found"], key] if news else scene.progress["found"]
    left = scene.progress["left"] - 1
    if left:
        habits = [*scene.progress["habits"][1:], key]  # the next to choose comes first
        return scene.having(party).goes_on(*said, news=news, left=left, found=found, habits=habits)
    return scene.having(party).ends(SUCCESS, *said, news=news)


def _activities(scene: Scene, given: Downtime, one: Character) -> Iterator[Attempt]:
    party, found = scene.party, scene.progress["found"]

    def offer(key: int, text: str, activity: Activity) -> Attempt:
        return Attempt(key, text, partial(_finish, activity, key), worthwhile=False)

    if one.who >= BINDER and one.member not in party.notes.get("reconnected", ()):
        yield offer(RECONNECT, f"Reconnect with {one.member}", partial(reconnect, one))
    lead = None if EXPLORE in found else given.explore
    if lead or not party.notes.get("scouted"):
        text = "Explore: ask about, and look around" if lead else "Explore: scout the way ahead"
        yield replace(offer(EXPLORE, text, partial(explore, lead)), worthwhile=bool(lead))
    if given.socialize and SOCIALIZE not in found:
        yield socialize(scene, one, given.socialize)
    for key, kind in enumerate(lore()["crafted"] if one.who >= BINDER else (), FIRST_CRAFT):
        item = lore()["items"][kind]
        making = partial(craft, one, Item[kind.upper()])
        trial = exploration_test(one, "technique", item["difficulty"], ("Tinkering",))
        attempt = offer(key, f"Craft a {item['name']} ({item['does']})", making)
        yield replace(attempt, trial=trial)
    for key, knack in enumerate(trainable(party, one), FIRST_TRAINING):
        if knack.rank < wellbeing.house(party, "highest_rank"):
            rank, use = knack.rank + 1, "".join(f" ({use})" for use in knack.applies_to[:1])
            done = f"{_practice(party, one, knack)} of {successes_for(rank)}"
            trial = exploration_test(one, _stat_of(knack), TRAINING_DIFFICULTY, (knack.name,))
            text = f"Train {knack.name}{use}: {done} toward rank {rank}"
            yield replace(offer(key, text, partial(train, one, knack)), trial=trial)


def downtime(scene: Scene, given: Downtime) -> Turn:
    pairs = growth.own_pairs(scene.party) or scene.party.members
    everyone = [one for member in pairs for one in reversed(wellbeing.pair(scene.party, member))]
    if "left" not in scene.progress:
        begun = scene.goes_on(left=given.days * len(everyone), found=[], habits=[0] * len(everyone))
        days = f"{given.days} day{'s' * (given.days > 1)} of downtime"
        return Turn("", [Attempt(1, "", lambda *_: begun, facts=[days])])
    day, turn = divmod(-scene.progress["left"], len(everyone))
    one, day = everyone[turn], given.days + day + 1
    attempts = list(_activities(scene, given, one))
    for_combat = [at for at, knack in enumerate(trainable(scene.party, one)) if knack.applies_to]
    if training := [a for a in attempts if a.key >= FIRST_TRAINING]:
        best = max(
            training,
            key=lambda a: (a.key - FIRST_TRAINING in for_combat, a.trial and a.trial.chance),
        )
        attempts[attempts.index(best)] = replace(best, worthwhile=True)
    habit = scene.progress["habits"][0]
    usual = next((a.key for a in attempts if a.key == habit >= FIRST_CRAFT), None)
    idle = partial(_finish, lambda party, _: (party, [], None), 0)
    heading = f"Downtime, day {day} of {given.days}. What does {one.name} do?"
    return Turn(heading, attempts or [Attempt(1, "Idle", idle)], one.member, False, usual)
