"""Social Encounters: Spirit + relevant Talent or Quality, against a Resistance Rating."""

from beastmind.errors import fold
from beastmind.games.arcana_beast.adventuring.attempts import (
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
from beastmind.games.arcana_beast.adventuring.sheets import SocialEncounter
from beastmind.rules.adventuring import FAILURE, SUCCESS, Step
from beastmind.rules.parties import Party


def reconnected(party: Party, one: Character) -> list[Modifier]:
    return [Modifier("Reconnected", 1)] * (one.member in party.notes.get("reconnected", ()))


def social_test(scene: Scene, given: SocialEncounter, one: Character) -> Trial:
    """The file gives the Boosts and Setbacks of the story. These follow from the party itself."""
    modifiers = [*modifiers_of(scene, given), *reconnected(scene.party, one)]
    if (went_well := scene.party.notes.get("met", {}).get(fold(given.npc))) is not None:
        terms = "on good terms" if went_well else "on bad terms"
        modifiers.append(Modifier(terms, 1 if went_well else -1))
    if one.classification and fold(one.classification) in map(fold, given.affinity):
        modifiers.append(Modifier(f"{one.classification} affinity", 1))
    if one.flaw and any(fold(flaw) in fold(one.flaw) for flaw in given.flaws):
        modifiers.append(Modifier(f"Flaw, {one.flaw}", -1))
    relevant = tuple(given.helped_by)
    return exploration_test(one, "spirit", given.resistance, relevant, tuple(modifiers))


def after_social_roll(party: Party, trial: Trial | None) -> Party:
    """Reconnecting helps only the pair's next one."""
    member = trial and trial.character.member
    others = [one for one in party.notes.get("reconnected", ()) if one != member]
    return party.noting(reconnected=others)


def after_meeting(party: Party, npc: str, trial: Trial | None, passed: bool) -> Party:
    """An NPC remembers how the latest meeting went, from one adventure to the next."""
    met = party.notes.get("met", {}) | {fold(npc): passed}
    return after_social_roll(party, trial).noting(met=met)


def social_encounter(scene: Scene, given: SocialEncounter) -> Turn:
    trial = likeliest(social_test(scene, given, one) for one in candidates(scene, given.who))

    def finish(scene: Scene, passed: bool) -> Step:
        party = after_meeting(scene.party, given.npc, trial, passed)
        return scene.having(party).encounter_ends(SUCCESS if passed else FAILURE)

    return Turn("", [tested(1, "", trial, finish)])
