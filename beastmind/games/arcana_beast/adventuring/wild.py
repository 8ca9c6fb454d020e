"""Wild encounters: Observe, Understand, Connect and Befriend, built around the Approach Test.

They end in friendship (SUCCESS), in the beast's peaceful FLIGHT, or in trouble (FAILURE).
"""

from functools import partial

from beastmind.formats.matching import fold
from beastmind.rules.adventuring import FAILURE, SUCCESS, Prompt, TaskStep
from beastmind.rules.parties import Sheet
from . import attempts, exploration, growth, status
from .attempts import Attempt, SceneState
from .exploration import Adventurer, Modifier, PreparedTest
from .schema import WildEncounter, tables

FLIGHT = "flight"
OBSERVE, UNDERSTAND, CONNECT, BEFRIEND, LEAVE = range(5)  # an option's key is one more


def approach_test(
    one: Adventurer,
    partner: Adventurer,
    temperament: int,
    classification: str | None,
    relevant: tuple[str, ...],
    *more: Modifier,
) -> PreparedTest:
    """A Spirit Test. The Classification and Qualities of the pair's beast, `partner`, help."""
    modifiers = list(more)
    if classification and fold(classification) == fold(one.classification or ""):
        modifiers.append(Modifier("same Classification", 1))
    if not partner.is_binder and (qualities := partner.has(relevant)):
        modifiers.append(Modifier(qualities[0].name, 1))
    return exploration.prepare_test(one, "spirit", temperament, relevant, tuple(modifiers))


def _study(scene: SceneState, name: str, step: int) -> Attempt:
    """Observe or Understand. Success adds a die to the last two steps, and failure costs one."""
    study = tables()["discovery"][step]
    test = attempts.likeliest(
        exploration.prepare_test(one, study["stat"], study["difficulty"], tuple(study["helped_by"]))
        for one in attempts.candidates(scene)
    )

    def finish(scene: SceneState, passed: bool) -> TaskStep:
        insight = scene.progress["insight"] + (1 if passed else -1)
        told = study["success" if passed else "failure"].replace("NAME", name)
        return scene.goes_on(told, step=step + 1, insight=insight)

    return attempts.with_test(step + 1, study["do"], test, finish)


def _best_approach(
    scene: SceneState, given: WildEncounter, sheet: Sheet, difficulty: int
) -> PreparedTest | None:
    modifiers = attempts.modifiers_of(scene, given)
    if insight := scene.progress["insight"]:
        modifiers += (Modifier("insight" if insight > 0 else "startled", dice=insight),)
    kind, relevant, tests = sheet.get("classification"), tuple(given.helped_by), []
    for one in attempts.candidates(scene, given.who):
        partner = status.pair(scene.party, one.member)[0]
        tests.append(approach_test(one, partner, difficulty, kind, relevant, *modifiers))
    return attempts.likeliest(tests)


def _connect(name: str, scene: SceneState, passed: bool) -> TaskStep:
    if not passed:
        return scene.encounter_ends(FAILURE)
    return scene.goes_on(f"{name} is calm.", step=BEFRIEND)


def _befriend(sheet: Sheet, scene: SceneState, passed: bool) -> TaskStep:
    if not passed:
        return scene.encounter_ends(FLIGHT)
    party, said = growth.befriend(scene.party, sheet)
    return scene.with_party(party).encounter_ends(SUCCESS, *said)


def wild_encounter(scene: SceneState, given: WildEncounter) -> Prompt[Attempt]:
    sheet, step = growth.wild_sheet(given.beast), scene.progress.get("step")
    name = sheet["name"]
    if step is None:
        begun, facts = scene.goes_on(step=OBSERVE, insight=0), ("to end in friendship",)
        return Prompt("", [Attempt(1, "", lambda *_: begun, chance=None, facts=facts)])
    options = [_study(scene, name, step)] if step < CONNECT else []
    if step < BEFRIEND:
        test = _best_approach(scene, given, sheet, given.temperament)
        text = "Connect: make a peaceful approach"
        options.append(attempts.with_test(CONNECT + 1, text, test, partial(_connect, name)))
    else:
        test = _best_approach(scene, given, sheet, given.temperament + 1)
        text = "Befriend: ask it to come with you"
        options.append(attempts.with_test(BEFRIEND + 1, text, test, partial(_befriend, sheet)))
    options.append(
        Attempt(LEAVE + 1, "Let it be", lambda *_: scene.encounter_ends(FLIGHT), None, 0)
    )
    heading = "" if step else f"Studying {name} first can add dice to the approach, or cost them."
    return Prompt(heading, options)
