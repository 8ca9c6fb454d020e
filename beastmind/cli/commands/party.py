"""`beastmind party`: the states that `gm` has stored, and going back to one."""

from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.formats.matching import fold
from beastmind.table import carry_over
from beastmind.table.gm_setup import read_for_gm
from beastmind.table.party_matching import lineup_of, match_party, superseded
from beastmind.table.party_store import StoredParty, read_store

FRESH = "fresh"
LATEST = 5  # how many states to show of each party, when listing them all


def _show(screen: Screen, party: StoredParty, most: int | None = None) -> None:
    where = "built in" if party.place.is_built_in else party.place.file or "stored by 0.1.0"
    screen.say(f"{', '.join(party.roster)} ({party.place.system}, {where})", "bold")
    states, rows = party.states[::-1], list[list[str]]()
    for state in states:
        if most is None or len(rows) < most or state is party.now:
            health = ", ".join(f"{name} {hp}".strip() for name, hp in state.roster.items())
            mark = "now" if state is party.now else ""
            rows.append([mark, state.id, state.time, f'after "{state.after}": {health}'])
    rows.append(["" if party.now else "now", FRESH, "", "as their sheets have them"])
    screen.columns(rows, indent="  ")
    if left_out := len(states) + 1 - len(rows):
        screen.say(f"  Name its file to see {left_out} more.")


def _show_all(screen: Screen) -> None:
    parties, unreadable = read_store()
    for party in parties:
        if not superseded(party, parties):
            _show(screen, party, LATEST)
    screen.tell([f"  {error}" for error in unreadable.values()])
    if not parties:
        screen.say("No party is stored yet. `beastmind gm` stores one when a fight ends.")


def party(source: str | None, restore: str | None) -> None:
    screen = Screen(plain=True)
    lineup = lineup_of(*read_for_gm(source)) if source else None
    if restore is not None:
        if (state := fold(restore)) == FRESH and not lineup:
            raise InputError("name the party's file too, as in: beastmind party party.yaml")
        if not state:
            raise InputError("--restore needs a state. `beastmind party` lists them.")
        _show(screen, carry_over.restore(None if state == FRESH else state, lineup), LATEST)
    elif not lineup:
        _show_all(screen)
    elif found := match_party(read_store(lineup.place.system).parties, lineup).party:
        _show(screen, found)
    else:
        screen.say("Nothing is stored for that party. `beastmind party` lists those that are.")
