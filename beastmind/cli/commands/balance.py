"""`beastmind balance`."""

import json
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from beastmind.adventures.catalog import is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, fallback_note
from beastmind.analysis.forecast import forecast
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import fighting
from beastmind.errors import InputError
from beastmind.formats.written import check_free, write_page
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.party_files import is_party
from beastmind.table.carry_over import carry_party_in
from beastmind.views import forecast_text
from beastmind.views.forecast_page import forecast_page


def balance(
    source: str,
    party: str | None,
    foes: str,
    fights: int | None,
    seed: int,
    as_json: bool,
    html: Path | None,
    carried: bool,
    cluster: str | None,
) -> None:
    if html:
        check_free(html, "forecast")
    document = find_document(source)
    if is_adventure(document) or is_party(document):
        raise InputError(f"{source} has no `foes` of its own, so it is no encounter to forecast.")
    encounter = read_encounter(document)
    as_stored, differences, doubts = encounter, list[str](), list[str]()
    with nullcontext() if carried else suppress(InputError):  # otherwise it only adds a remark
        as_stored, differences, doubts, _ = carry_party_in(document, encounter)
    if note := fallback_note(encounter.rules, party or DEFAULT_LEVEL, foes):
        print(note, file=sys.stderr)
    runner = partial(fighting, cluster=cluster)
    result = forecast(as_stored if carried else encounter, party, foes, fights, seed, runner=runner)
    if html:
        write_page(html, forecast_page(result), "forecast")
    if as_json:
        print(json.dumps(asdict(result)))
        return
    screen = Screen(plain=True)
    screen.say(forecast_text.heading(result))
    screen.columns(forecast_text.table_rows(result))
    screen.tell(forecast_text.details(result))
    if carried:
        screen.tell([*differences, *doubts])
    elif differences:
        screen.say("This is for a fresh party. --carried starts it as its last fight left it.")
