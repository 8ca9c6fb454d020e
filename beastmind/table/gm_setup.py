"""Starting and resuming a GM's session."""

from collections.abc import Sequence

from beastmind.adventures.catalog import is_adventure
from beastmind.agents.own_code import code_named
from beastmind.agents.roster import DEFAULT_LEVEL, load_stored_agent
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.typed import LineReader
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.core import Side, Status
from beastmind.rules.encounters import find_document, read_encounter, system_of
from beastmind.rules.game import Encounter
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.party_files import is_party
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.groups import like_foes
from beastmind.rules.rulings.referee import referee
from beastmind.table.carry_over import carry_party_in
from beastmind.table.gm_session import GMSession
from beastmind.table.menu_reader import read_menu
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import GM, FightSave
from beastmind.table.session import Listener
from beastmind.table.warmup import warm_up, warm_up_events

TYPED_IN = {"party": ["party"], "own": ["party", "foes"], "auto": []}  # sides, by kind of dice


def _between_fights(document: Document) -> Encounter:
    """A party file by itself, as a fight with no foes, which is over as soon as it begins."""
    system = system_of(document)
    data = {"party": str(document.path), "foes": [adventure_rules(system).dummy_foe]}
    encounter = read_encounter(Document(data | {"name": "Between fights"}), system)
    ctx = RulingContext.before(encounter)
    foe = ctx.names.of(ctx.active(Side.FOES)[0])
    apply_ruling(ctx, f"remove {foe}")
    return ctx.amended(encounter)


def read_for_gm(source: str) -> tuple[Document, Encounter]:
    """Read an encounter or a party file."""
    document = find_document(source)
    if is_adventure(document):
        raise InputError(f"{source} is an adventure. `beastmind play` runs it.")
    return document, _between_fights(document) if is_party(document) else read_encounter(document)


def arrange(
    encounter: Encounter, absent: Sequence[str], group_initiative: bool
) -> tuple[Encounter, list[str]]:
    """Leave members out and group like foes before the fight begins, and say what was done."""
    rules, ctx, said = referee(encounter.rules.name), RulingContext.before(encounter), []
    members = {ctx.names.of(who.slot): who for who in rules.party(ctx.fight)}
    for typed in absent:
        name = read_menu(typed, {}, {name: name for name in members}, what="member of the party")
        if members[name].status == Status.ACTIVE:
            words = LineReader("")
            words.put_back(name)
            rules.do_remove(ctx, words)
            said.append(f"{name} is absent. `join {name}` brings them in.")
    if absent and not ctx.active(Side.PARTY):
        raise InputError("that leaves no one in the party.")
    if group_initiative and "group" not in rules.rulings:
        raise InputError(f"{encounter.rules.title} has no initiative for a group.")
    if group_initiative and like_foes(ctx):
        ctx.public = []
        apply_ruling(ctx, "group")
        said += ctx.public
    return ctx.amended(encounter) if said else encounter, said


def begin_gm(
    source: str,
    level: str | None = None,
    dice: str | None = None,
    seed: int | None = None,
    *,
    fresh: bool = False,
    absent: Sequence[str] = (),
    group_initiative: bool = False,
    listener: Listener | None = None,
) -> GMSession:
    """Unless `fresh`, the party starts as its last fight left it."""
    document, encounter = read_for_gm(source)
    level, manual = level or DEFAULT_LEVEL, TYPED_IN[dice or "party"]
    load_stored_agent(level, encounter.rules, encounter.rows)  # refuse it before anything is saved
    warm_up(encounter.rules, for_gm=True)
    party = carry_party_in(document, encounter, fresh=fresh)
    encounter, arranged = arrange(party.encounter, absent, group_initiative)
    party = party._replace(warnings=party.warnings + arranged)
    if encounter.names.events:
        warm_up_events(encounter)
    settings = party.settings | {"level": level, "manual": manual, "players_view": True}
    if is_party(document):
        settings |= {"manual": [], "no_fight": True}  # so that Initiative is not asked for
    save = FightSave.create(GM)
    fight = RecordedFight.begin(encounter, seed, settings, save, refereed=True)
    if is_party(document):
        fight.configure({"manual": manual})
    session = GMSession(fight, listener)
    session.introduce(party)
    return session


def resume_gm(
    fight: RecordedFight,
    level: str | None = None,
    dice: str | None = None,
    listener: Listener | None = None,
) -> GMSession:
    """A new `level` or kind of `dice` is applied as a ruling, so it can be undone."""
    if not level and code_named(stored := fight.settings.get("level", "")):
        load_stored_agent(stored, fight.rules)
    session = GMSession(fight, listener)
    session.recap()
    warm_up(fight.rules, for_gm=True)
    rulings = [f"level {level}"] if level else []
    if dice:
        for side in ("party", "foes"):
            rulings.append(f"rolls {side} {'own' if side in TYPED_IN[dice] else 'auto'}")
    session.apply_rulings(rulings)
    return session
