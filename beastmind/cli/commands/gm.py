"""`beastmind gm` before and after the fight."""

from beastmind.adventures.finding import is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, lasting_name, load_agent
from beastmind.cli.ui.gm_prompt import GM, is_finished
from beastmind.cli.ui.resuming import is_save, offer_saves, resume
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.cli.ui.warmup import rehearse
from beastmind.errors import InputError, known
from beastmind.formats.documents import Document
from beastmind.rules.adventuring import guide
from beastmind.rules.encounters import built_in_encounters, find_document, read_encounter, system_of
from beastmind.rules.game import Encounter
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.party_files import is_party
from beastmind.rules.rulings.context import RulingContext
from beastmind.table.carry import arrive
from beastmind.table.fight_saves import FightSave
from beastmind.table.recorded_fight import RecordedFight

COMMAND = "gm"
TYPED_IN = {"party": ["party"], "own": ["party", "foes"], "auto": []}


def _camp(document: Document) -> Encounter:
    """A party file by itself: a fight with no foes, which is over as it begins."""
    system = system_of(document)
    data = {"party": str(document.path), "foes": [guide(system).bystander]}
    encounter = read_encounter(Document(data | {"name": "Between fights"}), system)
    case = RulingContext.before(encounter)
    foe = encounter.rules.narrator(encounter.names).name(encounter.rows - 1)
    apply_ruling(case, f"remove {foe}")
    return case.amended(encounter)


def read_for_table(source: str) -> tuple[Document, Encounter]:
    document = find_document(source)
    if is_adventure(document):
        raise InputError(f"{source} is an adventure. `beastmind play` runs it.")
    return document, _camp(document) if is_party(document) else read_encounter(document)


def _begin(
    screen: Screen, source: str, level: str, dice: str, seed: int | None, fresh: bool
) -> RecordedFight:
    document, encounter = read_for_table(source)
    manual = TYPED_IN[dice]
    load_agent(level, encounter.rules, encounter.rows)  # refused before anything is saved
    rehearse(encounter.rules, for_gm=True)
    encounter, carried, doubts, party = arrive(document, encounter, fresh=fresh)
    settings = party | {"level": level, "manual": manual, "players_view": True}
    if is_party(document):
        unrolled = settings | {"manual": [], "no_fight": True}  # there is no Initiative to ask for
        table = RecordedFight.begin(encounter, seed, unrolled, FightSave.create(COMMAND))
        table.configure({"manual": manual})
        screen.tell([*carried, *doubts, "Between fights. Type ? for what you can call."])
        return table
    table = RecordedFight.begin(encounter, seed, settings, FightSave.create(COMMAND))
    screen.introduce(table, f"NPCs are played by {level}. Type ? for help.")
    screen.tell([*carried, "  (--fresh starts them as their file has them.)"] if carried else [])
    screen.tell(doubts)
    if table.roll:
        screen.say("Type each roll as it falls, or Enter to have it rolled.")
    screen.tell(table.now.said)
    return table


def _change_settings(
    screen: Screen, table: RecordedFight, level: str | None, dice: str | None
) -> None:
    """Options given on resuming are rulings."""
    if level or dice:
        table.start_line()
    if level:
        screen.tell(table.rule(f"level {level}"))
    if dice:
        for side in ("party", "foes"):
            screen.tell(table.rule(f"rolls {side} {'own' if side in TYPED_IN[dice] else 'auto'}"))


def _reopen(screen: Screen, save: str | None) -> RecordedFight:
    table = resume(screen, save, COMMAND) if save else offer_saves(screen, COMMAND)
    if table is None:
        built_in = ", ".join(built_in_encounters())
        raise InputError(f"name an encounter to start one: a file, or one of {built_in}.")
    return table


def run_table(
    source: str | None,
    level: str | None,
    dice: str | None,
    seed: int | None,
    fresh: bool,
    plain: bool,
) -> None:
    level, dice = level and lasting_name(level), dice and known(dice, TYPED_IN, "kind of dice")
    screen, table = Screen(plain), None
    announce_compiling(screen.say)
    try:
        if source is None or is_save(source):
            table = _reopen(screen, source)
            rehearse(table.rules, for_gm=True)
            _change_settings(screen, table, level, dice)
        else:
            table = _begin(screen, source, level or DEFAULT_LEVEL, dice or "party", seed, fresh)
        GM(screen, table).run()
    except (EOFError, KeyboardInterrupt):
        screen.say()
        if table and not is_finished(table):
            screen.say("Saved. `beastmind gm` resumes it.")
    finally:
        if table and table.save:
            table.save.close(finished=is_finished(table))
