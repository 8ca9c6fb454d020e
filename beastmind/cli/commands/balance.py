"""`beastmind balance`: one encounter, an evening of them, or tuning one to a tier."""

import json
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beastmind.adventures.catalog import is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, fallback_note
from beastmind.analysis.forecast import forecast
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import fighting
from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.formats.written import check_free, write_page
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.game import Encounter
from beastmind.rules.party_files import is_party
from beastmind.table.carry_over import carry_party_in
from beastmind.views import forecast_text
from beastmind.views.forecast_page import forecast_page

PAGE = "forecast"


class _Opening(NamedTuple):
    document: Document
    encounter: Encounter  # with the party as it starts
    remarks: list[str]  # about that


def _find(source: str) -> Document:
    document = find_document(source)
    if is_adventure(document) or is_party(document):
        raise InputError(f"{source} has no `foes` of its own, so it is no encounter to forecast.")
    return document


def _open(source: str, party: str | None, foes: str, html: Path | None, carried: bool) -> _Opening:
    if html:
        check_free(html, PAGE)
    encounter = read_encounter(document := _find(source))
    if note := fallback_note(encounter.rules, party or DEFAULT_LEVEL, foes):
        print(note, file=sys.stderr)
    with nullcontext() if carried else suppress(InputError):  # otherwise it only adds a remark
        as_stored, differences, doubts, _ = carry_party_in(document, encounter)
        if carried:
            return _Opening(document, as_stored, [*differences, *doubts])
        if differences:
            remark = "This is for a fresh party. --carried starts it as its last fight left it."
            return _Opening(document, encounter, [remark])
    return _Opening(document, encounter, [])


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
    _, encounter, remarks = _open(source, party, foes, html, carried)
    runner = partial(fighting, cluster=cluster)
    result = forecast(encounter, party, foes, fights, seed, runner=runner)
    if html:
        write_page(html, forecast_page(result), PAGE)
    if as_json:
        print(json.dumps(asdict(result)))
        return
    screen = Screen(plain=True)
    screen.tell([forecast_text.heading(result), *filter(None, [result.objective])])
    screen.columns(forecast_text.table_rows(result))
    screen.tell([*forecast_text.details(result), *remarks])


def evening(
    sources: list[str],
    rests: list[str] | None,
    party: str | None,
    foes: str,
    fights: int | None,
    seed: int,
    as_json: bool,
    html: Path | None,
    carried: bool,
    cluster: str | None,
) -> None:
    from beastmind.analysis.evening import forecast_evening
    from beastmind.views import evening_text
    from beastmind.views.evening_page import evening_page

    _, first, remarks = _open(sources[0], party, foes, html, carried)
    for source in sources[1:]:
        _find(source)
    opening, runner = first if carried else None, partial(fighting, cluster=cluster)
    result = forecast_evening(
        sources, rests, party, foes, fights, seed, opening=opening, runner=runner
    )
    if html:
        write_page(html, evening_page(result), PAGE)
    if as_json:
        print(json.dumps(asdict(result)))
        return
    screen = Screen(plain=True)
    screen.tell([evening_text.heading(result), evening_text.rests(result)])
    screen.columns(evening_text.fight_rows(result))
    screen.tell([evening_text.verdict(result), evening_text.AFTER_A_LOSS])
    for rows in evening_text.tables(result):
        screen.say()
        screen.columns(rows)
    screen.tell(["", *evening_text.remarks(result), *remarks])


def tune(
    source: str,
    tier: str,
    out: Path | None,
    party: str | None,
    foes: str,
    fights: int | None,
    seed: int,
    as_json: bool,
    html: Path | None,
    carried: bool,
    cluster: str | None,
) -> None:
    from beastmind.analysis.options import tune_document
    from beastmind.analysis.tuned_files import TunedFile
    from beastmind.views.options import options_page, options_text

    document, _, remarks = _open(source, party, foes, html, carried)
    file = TunedFile(document, out) if out else None

    def prepare(encounter: Encounter) -> Encounter:
        return carry_party_in(document, encounter).encounter if carried else encounter

    runner = partial(fighting, cluster=cluster)
    result, edits = tune_document(
        document, tier, party, foes, fights, seed, prepare=prepare, runner=runner
    )
    if html:
        write_page(html, options_page(result), PAGE)
    if as_json:
        print(json.dumps(asdict(result)))
    else:
        Screen(plain=True).tell([*options_text(result), *remarks])
    if not file:
        return
    if edits:
        file.write(edits[0])
    elif result.now.tier != result.wanted:
        raise InputError(f"{out} is not written, as {result.wanted} is out of reach.")
    told = f"Wrote the first change to {out}." if edits else "Nothing is written."
    print(printable(told), file=sys.stderr if as_json else sys.stdout)
