"""Social Encounters: Spirit + relevant Talent or Quality, against a Resistance Rating."""

from beastmind.formats.matching import fold
from beastmind.rules.adventuring import FAILURE, SUCCESS, Prompt, TaskStep
from beastmind.rules.parties import Party
from . import attempts, exploration, status
from .attempts import Attempt, SceneState
from .exploration import Adventurer, Modifier, PreparedTest
from .schema import SocialEncounter


def social_test(scene: SceneState, given: SocialEncounter, one: Adventurer) -> PreparedTest:
    """The Test, with the file's Boosts and Setbacks and those that come from the party itself."""
    modifiers, notes = list(attempts.modifiers_of(scene, given)), status.notes(scene.party)
    if one.member in notes.get("reconnected", ()):
        modifiers.append(exploration.RECONNECTED)
    if (went_well := notes.get("met", {}).get(fold(given.npc))) is not None:
        terms = "on good terms" if went_well else "on bad terms"
        modifiers.append(Modifier(terms, 1 if went_well else -1))
    if one.classification and fold(one.classification) in map(fold, given.affinity):
        modifiers.append(Modifier(f"{one.classification} affinity", 1))
    if one.flaw and any(fold(flaw) in fold(one.flaw) for flaw in given.flaws):
        modifiers.append(Modifier(f"Flaw, {one.flaw}", -1))
    relevant = tuple(given.helped_by)
    return exploration.prepare_test(one, "spirit", given.resistance, relevant, tuple(modifiers))


def after_meeting(party: Party, npc: str, test: PreparedTest | None, passed: bool) -> Party:
    """The NPC remembers how it went, even in later adventures. The pair's Reconnect is used up."""
    notes, member = status.notes(party), test and test.adventurer.member
    reconnected = [one for one in notes.get("reconnected", ()) if one != member]
    return party.with_notes(reconnected=reconnected, met=notes.get("met", {}) | {fold(npc): passed})


def social_encounter(scene: SceneState, given: SocialEncounter) -> Prompt[Attempt]:
    speakers = attempts.candidates(scene, given.who)
    test = attempts.likeliest(social_test(scene, given, one) for one in speakers)

    def finish(scene: SceneState, passed: bool) -> TaskStep:
        party = after_meeting(scene.party, given.npc, test, passed)
        return scene.with_party(party).encounter_ends(SUCCESS if passed else FAILURE)

    return Prompt("", [attempts.with_test(1, "", test, finish)])
