"""Wild encounters: Observe, Understand, Connect and Befriend, around the Approach Test.

They end in friendship (SUCCESS), in the beast's peaceful FLIGHT, or in trouble (FAILURE).
"""

from functools import partial

from beastmind.errors import fold
from beastmind.games.arcana_beast.adventuring import growth, wellbeing
from beastmind.games.arcana_beast.adventuring.attempts import (
    Attempt,
    Scene,
    Turn,
    candidates,
    likeliest,
    modifiers_of,
    tested,
)
from beastmind.games.arcana_beast.adventuring.exploration import (
    Character,
    Modifier,
    Trial,
    exploration_test,
)
from beastmind.games.arcana_beast.adventuring.sheets import WildEncounter, lore
from beastmind.rules.adventuring import FAILURE, SUCCESS, Step
from beastmind.rules.parties import Sheet

FLIGHT = "flight"
OBSERVE, UNDERSTAND, CONNECT, BEFRIEND = range(4)


def approach_test(
    one: Character,
    partner: Character,
    temperament: int,
    classification: str | None,
    relevant: tuple[str, ...],
    *more: Modifier,
) -> Trial:
    """A Spirit Test. `partner` is the pair's beast, whose kind and Qualities help either."""
    modifiers = list(more)
    if classification and fold(classification) == fold(one.classification or ""):
        modifiers.append(Modifier("same Classification", 1))
    if not partner.is_binder and (qualities := partner.has(relevant)):
        modifiers.append(Modifier(qualities[0].name, 1))
    return exploration_test(one, "spirit", temperament, relevant, tuple(modifiers))


def _study(scene: Scene, name: str, step: int) -> Attempt:
    """What is learnt adds a die to the last two steps, and a blunder takes one away."""
    study = lore()["discovery"][step]
    trial = likeliest(
        exploration_test(one, study["stat"], study["difficulty"], tuple(study["helped_by"]))
        for one in candidates(scene)
    )

    def finish(scene: Scene, passed: bool) -> Step:
        insight = scene.progress["insight"] + (1 if passed else -1)
        told = study["success" if passed else "failure"].replace("NAME", name)
        return scene.goes_on(told, step=step + 1, insight=insight)

    return tested(step + 1, study["do"], trial, finish)


def _spirit(scene: Scene, given: WildEncounter, sheet: Sheet, harder: int) -> Trial | None:
    modifiers = modifiers_of(scene, given)
    if insight := scene.progress["insight"]:
        modifiers += (Modifier("insight" if insight > 0 else "startled", dice=insight),)
    return likeliest(
        approach_test(
            one,
            wellbeing.pair(scene.party, one.member)[0],
            given.temperament + harder,
            sheet.get("classification"),
            tuple(given.helped_by),
            *modifiers,
        )
        for one in candidates(scene, given.who)
    )


def _begun(scene: Scene, _: bool) -> Step:
    return scene.goes_on(step=OBSERVE, insight=0)


def _connected(name: str, scene: Scene, passed: bool) -> Step:
    return (
        scene.goes_on(f"{name} is calm.", step=BEFRIEND)
        if passed
        else scene.encounter_ends(FAILURE)
    )


def _befriended(sheet: Sheet, scene: Scene, passed: bool) -> Step:
    if not passed:
        return scene.encounter_ends(FLIGHT)
    party, said = growth.befriend(scene.party, sheet)
    return scene.having(party).encounter_ends(SUCCESS, *said)


def wild_encounter(scene: Scene, given: WildEncounter) -> Turn:
    sheet, step = growth.wild_sheet(given.beast), scene.progress.get("step")
    name = sheet["name"]
    if step is None:
        return Turn("", [Attempt(1, "", _begun, None, None, ("to end in friendship",))])
    attempts = [_study(scene, name, step)] if step < CONNECT else []
    if step < BEFRIEND:
        trial, text = _spirit(scene, given, sheet, 0), "Connect: make a peaceful approach"
        attempts.append(tested(CONNECT + 1, text, trial, partial(_connected, name)))
    else:
        trial, text = _spirit(scene, given, sheet, 1), "Befriend: ask it to come with you"
        attempts.append(tested(BEFRIEND + 1, text, trial, partial(_befriended, sheet)))
    attempts.append(
        Attempt(5, "Let it be", lambda scene, _: scene.encounter_ends(FLIGHT), chance=0)
    )
    heading = "" if step else f"Studying {name} first can add dice to the approach, or cost them."
    return Turn(heading, attempts)
