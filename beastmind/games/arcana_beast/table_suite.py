"""Drafts for the table suite. `policies.table_suite` asks for them, and evens them out."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import clear_record, copy_record
from beastmind.policies import table_suite
from beastmind.policies.table_suite import MOST_FOES, Brief, scaled_hp
from beastmind.rules.core import FightKind, Goal, Side, Status
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.beasts import enlist, form_of, has_binder, hp_by_stage
from .generate import TOP_STAGE, random_beast, random_field, random_special, random_stats
from .state import (
    CONDITIONS,
    FIGHT,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    HARMFUL_CONDITIONS,
    ITEMS,
    MAX_HOME_MADE_EFFECTS,
    STAGES,
    USUAL_AMOUNT,
    Beast,
    Effects,
    Feature,
    Fight,
    Item,
    Range,
    RollKind,
    Targets,
)

MOST_HP = 400
OWN_CONDITIONS = 4  # harmful ones. There is one helpful one


@compiled
def write_conditions(fight: Fight, tray: Tray) -> None:
    """A burn, a snare, a weakness, a sleep, and a blessing."""
    burn, weakness = fight.conditions[0], fight.conditions[2]
    blessing = fight.conditions[HARMFUL_CONDITIONS]
    for own in range(OWN_CONDITIONS):
        fight.conditions[own].turns = between(tray, 1, 3)
    burn.damage = between(tray, 1, 3)
    fight.no_move, fight.no_action = bit(CONDITIONS + 1), bit(CONDITIONS + 3)
    fight.conditions[3].turns, fight.conditions[3].once = 1, True
    weakness.boosts[RollKind.MELEE] = weakness.boosts[RollKind.RANGED] = -draw(tray, 2)
    weakness.boosts[RollKind.DODGE] = -1 - weakness.boosts[RollKind.MELEE]
    blessing.turns, blessing.heal = between(tray, 2, 3), draw(tray, 3)
    blessing.boosts[RollKind.MELEE] = blessing.boosts[RollKind.RANGED] = 1


@compiled
def harmful_effects(tray: Tray, effects: Effects) -> None:
    part = draw(tray, 6)
    effects.hostile, effects.drain, effects.push = True, part == 0, part == 1 and one_in(tray, 2)
    effects.pull = part == 1 and not effects.push
    effects.damage = between(tray, 1, 4) * (part <= 2)
    effects.conditions = bit(CONDITIONS + draw(tray, OWN_CONDITIONS)) * (part >= 3)
    if one_in(tray, 3):
        effects.targets = Targets.ENEMIES_CLOSE if one_in(tray, 3) else Targets.ENEMIES_IN_ZONE


@compiled
def helpful_effects(tray: Tray, effects: Effects) -> None:
    part, amount = draw(tray, 5), USUAL_AMOUNT if one_in(tray, 2) else between(tray, 4, 12)
    effects.heal, effects.shield = amount * (part <= 2), amount * (part == 3)
    effects.cure, effects.conditions = part == 2, (part == 4) << CONDITIONS + HARMFUL_CONDITIONS
    effects.targets = Targets.ALLIES_IN_ZONE if one_in(tray, 4) else Targets.ALLY


@compiled
def new_effects(fight: Fight, tray: Tray, harmful: bool) -> int:
    """Returns their number."""
    effects = fight.effects[min(fight.effect_count, MAX_HOME_MADE_EFFECTS - 1)]
    if harmful:
        harmful_effects(tray, effects)
    else:
        helpful_effects(tray, effects)
    fight.effect_count += 1
    return FIRST_HOME_MADE + fight.effect_count - 1


@compiled
def give_special(fight: Fight, tray: Tray, beast: Beast, place: int, effect: int) -> None:
    for stage in range(beast.top_stage + 1):
        attack = beast.forms[stage].attacks[FIRST_SPECIAL + place]
        if attack.range == Range.NONE:
            random_special(fight, tray, attack, rare=False)
        attack.effect = effect  # type: ignore[assignment]


@compiled
def make_home_made(fight: Fight, tray: Tray, beast: Beast) -> None:
    give_special(fight, tray, beast, draw(tray, 2), new_effects(fight, tray, not one_in(tray, 3)))
    trait, amount = draw(tray, 8), between(tray, 1, 2)
    for stage in range(beast.top_stage + 1):
        form = beast.forms[stage]
        form.armor, form.regenerate = amount * (trait == 0), amount * (trait == 1)
        form.shield = 4 * amount * (trait == 2)
    if has_binder(beast) and one_in(tray, 2):
        item, harmful = beast.binder.home_made_items[0], one_in(tray, 2)
        item.count, item.range = between(tray, 1, 2), Range.RANGED
        item.effect = new_effects(fight, tray, harmful)  # type: ignore[assignment]
        fight.effects[fight.effect_count - 1].damage += 2 * harmful


@compiled
def make_lopsided(fight: Fight, tray: Tray, beast: Beast, giant: bool) -> None:
    """Two stats go up and one down, in every form. A giant gains in all, and in HP."""
    up, also_up, down = draw(tray, 5), draw(tray, 5), draw(tray, 5)
    growth, bulk = giant * between(tray, 1, 4), between(tray, 2, 6) if giant else 1
    for stage in range(beast.top_stage + 1):
        form = beast.forms[stage]
        form.brawn = max(1, form.brawn + growth + (up == 0) + (also_up == 0) - 2 * (down == 0))
        form.technique += growth + (up == 1) + (also_up == 1)
        form.technique = max(1, form.technique - 2 * (down == 1))
        form.endurance = max(1, form.endurance + (up == 2) + (also_up == 2) - 2 * (down == 2))
        form.agility = max(1, form.agility + growth // 2 + (up == 3) - 2 * (down == 3))
        form.special_uses = form.spirit = max(1, form.spirit + 2 * (up == 4) - (down == 4))
        form.max_hp = min(bulk * hp_by_stage(fight.house, stage, form.endurance), MOST_HP)
    beast.hp = form_of(beast).max_hp


@compiled
def equip_binder(tray: Tray, beast: Beast, full_pack: bool) -> None:
    binder = beast.binder
    random_stats(tray, binder.form, 4)
    binder.status, binder.vessel = Status.ACTIVE, True
    binder.form.max_hp = binder.stamina = between(tray, 2, 8)
    for item in range(ITEMS):
        usual = one_in(tray, 2 if item == Item.HEAL else 5)
        binder.items[item] = between(tray, 1, 3) if full_pack else usual


@compiled
def add_beast(fight: Fight, tray: Tray, brief: Brief, side: Side, zone: int, stage: int) -> Beast:
    beast = fight.beasts[fight.count]
    random_beast(fight, tray, beast, max(0, min(stage, TOP_STAGE)), one_in(tray, 4))
    make_lopsided(fight, tray, beast, brief.giants)
    is_wild = side == Side.FOES and (brief.swarm or not (brief.full_packs or one_in(tray, 3)))
    if is_wild:
        clear_record(beast.binder)
    elif brief.full_packs or not one_in(tray, 5):
        equip_binder(tray, beast, brief.full_packs)
    if brief.home_made and not one_in(tray, 3):
        make_home_made(fight, tray, beast)
    beast.status = Status.ACTIVE
    enlist(fight, side, zone)
    return beast


@compiled
def wound(tray: Tray, beast: Beast) -> None:
    """As after an earlier fight."""
    beast.hp = between(tray, (beast.hp + 2) // 3, beast.hp)
    beast.uses_spent = draw(tray, form_of(beast).special_uses + 1) * one_in(tray, 2)


@compiled
def add_boss(fight: Fight, tray: Tray, brief: Brief, zone: int, stage: int) -> None:
    boss = add_beast(fight, tray, brief, Side.FOES, zone, stage + (brief.party > 1))
    actions = brief.home_made * draw(tray, 1 + brief.party // 3 + (brief.party == 2))
    fiercer = brief.party // 2
    for form in range(boss.top_stage + 1):
        sheet = boss.forms[form]
        sheet.max_hp = min(sheet.max_hp * (1 + brief.party * brief.party // 4), MOST_HP)
        sheet.brawn, sheet.technique = sheet.brawn + fiercer, sheet.technique + fiercer
        sheet.extra_actions = actions
    boss.hp = form_of(boss).max_hp


@compiled
def add_summons(fight: Fight, tray: Tray, brief: Brief, summoner: Beast, stage: int) -> None:
    """Two creatures wait for the summoner's last Special."""
    effects = fight.effects[fight.effect_count]
    effects.targets, effects.summon_count = Targets.SELF, 1
    give_special(fight, tray, summoner, 2, FIRST_HOME_MADE + fight.effect_count)
    fight.effect_count += 1
    for _ in range(2):
        creature = add_beast(fight, tray, brief, Side.FOES, summoner.zone, stage - 1)
        creature.status = Status.WAITING
        effects.summons |= bit(creature.slot)


@compiled
def add_foes(fight: Fight, tray: Tray, brief: Brief, zone: int, stage: int) -> None:
    first = fight.beasts[fight.count]
    if brief.boss:
        add_boss(fight, tray, brief, zone, stage)
    for number in range(brief.boss, brief.foes):
        if brief.swarm and number and not one_in(tray, 6):
            copy_record(fight.beasts[fight.count], fight.beasts[fight.count - 1])
            enlist(fight, Side.FOES, zone)
        else:
            is_minion = brief.boss or brief.swarm
            lower = between(tray, 1, 2) if is_minion else brief.foes - brief.party
            own_zone = draw(tray, fight.zone_count) if one_in(tray, 10) else zone
            own_stage = stage - lower + between(tray, -1, 1) * (not is_minion)
            add_beast(fight, tray, brief, Side.FOES, own_zone, own_stage)
    if brief.home_made and not brief.swarm and brief.foes + 2 <= MOST_FOES and one_in(tray, 4):
        add_summons(fight, tray, brief, first, stage)


@compiled
def set_objective(fight: Fight, tray: Tray, brief: Brief, home: int, first_foe: int) -> None:
    objective, kind = fight.objective, brief.objective
    if kind == FightKind.SURVIVE or kind == FightKind.HOLD:
        objective.goal = Goal.SURVIVE if kind == FightKind.SURVIVE else Goal.HOLD
        objective.rounds, objective.place = between(tray, 3, 7), home * (kind == FightKind.HOLD)
    elif kind == FightKind.DEFEAT:
        objective.goal, objective.defeat = Goal.DEFEAT, bit(first_foe)
        objective.rounds = between(tray, 4, 9) * one_in(tray, 2)
    elif kind == FightKind.ESCAPE:
        # The way out is over difficult ground, or else the party would just walk off.
        objective.goal, objective.place = Goal.ESCAPE, (home + 1) % fight.zone_count
        objective.rounds = between(tray, 2, 5) * one_in(tray, 2)
        fight.zones[objective.place] |= bit(Feature.DIFFICULT)
        fight.house.terrain_difficulty += 1
        objective.protect = bit(first_foe - 1)
    elif kind == FightKind.PROTECT:
        objective.protect = bit(first_foe - 1)
    for slot in set_bits(objective.protect):
        fight.beasts[slot].guest = slot >= brief.party


@implements(table_suite.draft, FIGHT)
def draft(fight: Fight, brief: Brief, tray: Tray) -> None:
    random_field(fight, tray, one_in(tray, 4))
    fight.zone_count = max(fight.zone_count, 1 + (brief.objective == FightKind.ESCAPE))
    home = away = draw(tray, fight.zone_count)
    if fight.zone_count > 1 and one_in(tray, 3):
        away = (home + between(tray, 1, fight.zone_count - 1)) % fight.zone_count
    if brief.home_made:
        write_conditions(fight, tray)
    stage, is_hurt = between(tray, 1, 3) + brief.giants, one_in(tray, 3)
    for _ in range(brief.party):
        own_stage = stage + between(tray, -1, 1) * one_in(tray, 2)
        beast = add_beast(fight, tray, brief, Side.PARTY, home, own_stage)
        if is_hurt and not one_in(tray, 3):
            wound(tray, beast)
    if brief.objective == FightKind.PROTECT and (brief.party == 1 or one_in(tray, 2)):
        add_beast(fight, tray, brief, Side.PARTY, home, stage - 1)
    first_foe = fight.count
    is_outmatched = brief.objective == FightKind.SURVIVE or brief.objective == FightKind.ESCAPE
    add_foes(fight, tray, brief, away, stage + is_outmatched)
    set_objective(fight, tray, brief, home, first_foe)


@implements(table_suite.has_places, FIGHT)
def has_places(fight: Fight) -> bool:
    return True


@implements(table_suite.scale_foes, FIGHT)
def scale_foes(fight: Fight, factor: float) -> None:
    for slot in range(fight.count):
        foe = fight.beasts[slot]
        if foe.side == Side.FOES:
            for stage in range(STAGES):
                form = foe.forms[stage]
                form.max_hp = min(scaled_hp(form.max_hp, factor, slot), MOST_HP) * (form.max_hp > 0)
            foe.hp = form_of(foe).max_hp
