"""`beastmind new`."""

import json
import secrets
from functools import partial
from pathlib import Path

from ruamel.yaml import YAML

from beastmind.analysis.line_ups import Wishes
from beastmind.analysis.simulation import TIERS, band_of
from beastmind.analysis.tuned_files import check_is_new, path_from
from beastmind.analysis.tuning import fit_encounter
from beastmind.cli.ui.waiting import announce_compiling, progress_bar
from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.encounters import system_of
from beastmind.rules.game import Game
from beastmind.rules.party_files import is_party, party_chain
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import encounter_schema
from beastmind.views.forecast_text import party_wins


def print_schema(system: str | None) -> None:
    print(json.dumps(encounter_schema(ruleset(system or DEFAULT_SYSTEM).name), indent=1))


def _fitted(
    rules: Game, out: Path, party: Path, tier: str, seed: int, wishes: Wishes
) -> tuple[str, str]:
    # An encounter only lends its party. A party file has settings too, so it is named itself.
    files = party_chain(Document({"party": str(party)}))[1:]
    party = (
        next((file.path for file in files if is_party(file) or file is files[-1]), None) or party
    )
    announce_compiling()
    with progress_bar() as bar:
        advance = partial(bar.advance, bar.add_task("Trying foes", total=None))
        data, stats = fit_encounter(rules, party, tier, seed, advance, wishes)
    low, high = band_of(tier)
    verdict = f"Playing casually, the party wins {party_wins(stats.figures())}."
    named = {"party": party, "bestiary": wishes.bestiary}
    paths = {key: path_from(out.parent, file) for key, file in named.items() if file}
    comments = [
        f"A {tier} encounter (seed {seed}): the party should win {low:.0%} to {high:.0%}.",
        f"{verdict} Edit anything, then check it with `beastmind balance`.",
    ]
    body = as_yaml({"system": rules.name, "name": data["name"], **paths} | data)
    return "".join(f"# {comment}\n" for comment in comments) + body, f" {verdict}"


def new(
    out: Path,
    system: str | None,
    party: Path | None,
    tier: str | None,
    seed: int | None,
    wishes: Wishes,
) -> None:
    check_is_new(out)
    for option, value in zip(("tier", "with", "foes", "bestiary"), (tier, *wishes), strict=True):
        if value and not party:
            raise InputError(f"--{option} needs --party: the file with the party to build it for.")
    document = Document.read(party) if party else Document({})
    rules, verdict = ruleset(system_of(document, system)), ""
    if party:
        tier = match_option(tier or "standard", list(TIERS)[:-1], "tier")
        seed = secrets.randbelow(10**6) if seed is None else seed
        text, verdict = _fitted(rules, out, party, tier, seed, wishes)
    elif (template := rules.content / "template.yaml").exists():
        text = template.read_text(encoding="utf-8")
    else:
        raise InputError(f"{rules.title} has no template. --party FILE drafts an encounter.")
    if out.suffix.lower() == ".json":
        text = json.dumps(YAML().load(text), indent=1) + "\n"
    elif (schema := rules.content / "schema.json").exists():
        text = f"# yaml-language-server: $schema={schema.as_uri()}\n{text}"
    with out.open("x", encoding="utf-8") as file:
        file.write(text)
    print(printable(f"Wrote {out}.{verdict}"))
