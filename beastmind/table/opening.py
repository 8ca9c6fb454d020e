"""Opening a session on a file, a partner or a save, with no questions asked."""

from pathlib import Path

from beastmind.adventures.catalog import EXPEDITION
from beastmind.adventures.loading import load_adventure, read_party
from beastmind.adventures.running import partner_alone
from beastmind.adventures.transitions import party_of
from beastmind.errors import InputError
from beastmind.formats.confinement import check_may_read
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.parties import Party
from beastmind.rules.ruleset import ruleset
from beastmind.solo.partners import find_partner
from beastmind.table.adventure_session import AdventureSession, Destination
from beastmind.table.gm_setup import resume_gm
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import CAMPAIGN_FILE, GM, PLAY, FightSave
from beastmind.table.session import Listener, Session
from beastmind.table.solo_session import PlayOptions, SoloSession


def open_encounter(source: str, options: PlayOptions, show: Listener) -> Session:
    return SoloSession.of(read_encounter(find_document(source)), options, show)


def destination(source: str, system: str | None = None) -> Destination:
    check_may_read(source)
    return EXPEDITION if source == EXPEDITION else load_adventure(source, system)


def party_for(system: str, partner: str) -> Party:
    """A partner's name, or a party file, as it sets out on an adventure."""
    if Path(named := find_partner(ruleset(system), partner)).is_absolute():
        return party_of(system, read_party(system, Path(named)))
    return partner_alone(system, named)


def open_adventure(
    source: str, system: str, partner: str, options: PlayOptions, show: Listener
) -> Session:
    """As a new campaign. The partner goes only if the adventure has no party of its own."""
    first = destination(source, system)
    if not isinstance(first, str) and first.party:
        party = party_of(system, first.party)
    else:
        party = party_for(system, partner)
    return AdventureSession.create(None, first, party, options, show)


def open_saved(path: Path, options: PlayOptions, show: Listener) -> Session:
    if path.name == CAMPAIGN_FILE:
        return AdventureSession.resume(path, None, None, options, show)
    save = FightSave(path)
    try:
        fight = RecordedFight.resume(save)
        if fight.header.command is None:
            raise InputError("that is a fight in a campaign. Go on with the campaign.")
        if fight.header.command == GM:
            return resume_gm(fight, listener=show)
        return SoloSession.resume(fight, options, show)
    except BaseException:
        save.close()
        raise


def open_from_step(path: Path, index: int, options: PlayOptions, show: Listener) -> Session:
    """Play on from that index of a fight's history, in a new save and with fresh dice."""
    fight = RecordedFight.resume(FightSave(path, read_only=True))
    if not 0 <= index < len(fight.history) or fight.as_at(index).waiting == "over":
        raise InputError("the fight cannot go on from there.")
    save = FightSave.create(fight.header.command or PLAY)
    try:
        fight.retried(index, None, save)
    finally:
        save.close()
    return open_saved(save.path, options, show)
