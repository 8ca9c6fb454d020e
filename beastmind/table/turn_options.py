"""A turn's menu, arranged for tapping: pick a target, perhaps a toggle, and then an option."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.hiding import without_mention
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, Entry, Menu
from beastmind.table.players_view import is_hidden

TOGGLES = 4  # entries of the toggle's submenu that get a button of their own


class Option(NamedTuple):
    label: str
    actions: tuple[int, ...]  # the whole of it, with those of any toggle first
    choice: Choice | None  # if it has odds to show
    target: str | None = None  # an enemy. The option is listed when that one is picked
    group: str = ""  # the submenu that it is in


class Toggle(NamedTuple):
    label: str
    number: int  # 0 is what the menu assumes


@dataclass(frozen=True)
class TurnOptions:
    heading: str
    options: list[Option]
    main_target: str | None
    toggle_name: str  # such as "Command"
    toggles: list[Toggle]
    forms: list[Toggle]  # free choices that change the whole menu, such as an evolution
    may_move_after: bool
    enemies: list[str]  # who are still in the fight

    @property
    def targets(self) -> list[str]:
        return [*dict.fromkeys(one.target for one in self.options if one.target)]

    def target_for(self, picked: str) -> str | None:
        """An enemy stays picked even if it is out of reach."""
        return picked if self.main_target and picked in self.enemies else self.main_target


def _without_dice(fight: LiveFight, actions: tuple[int, ...]) -> Fights | None:
    """A copy after these actions, unless they roll dice or end the turn."""
    ahead, tray = fight.fights.copy(), new_tray(0)
    stream = int(tray.stream)
    for action in actions:
        ahead.step(action, tray)
    is_same_turn = (ahead.first.actor, ahead.first.turns) == fight.turn and not ahead.over[0]
    return ahead if is_same_turn and tray.stream == stream else None


def _submenu(menu: Menu) -> tuple[Entry, ...]:
    return next((one.submenu for one in menu.entries if one.key == menu.toggle), ())


def _options(enemies: list[str], menu: Menu, lead: tuple[int, ...], skip: set[str]) -> list[Option]:
    options: dict[tuple[int, ...], Option] = {}
    for entry in menu.entries:
        if entry.then or entry.key in skip or (entry.submenu and not entry.shown):
            continue
        group = entry.label[:1].upper() + entry.label[1:] if entry.submenu else ""
        for one in entry.submenu or (entry,):
            target = one.choice.target if one.choice and not group else None
            label = (
                one.choice.text if target and one.choice and target not in one.label else one.label
            )
            target = target if target in enemies else None
            options.setdefault(one.plan, Option(label, lead + one.plan, one.choice, target, group))
    return [*options.values()]


def turn_options(fight: LiveFight, form: int = 0, toggle: int = 0) -> TurnOptions:
    """With that form and toggle chosen. A number that is not offered counts as 0."""
    menu, others = fight.menu(), (one for one in fight.combatants() if one.side != fight.side)
    enemies = [one.name for one in others if one.status == "active"]
    forms = [entry for entry in menu.entries if entry.then and entry.shown]
    skip = {entry.key for entry in menu.entries if entry.then}
    if 0 < form <= len(forms):
        menu = forms[form - 1].then or menu
    entries, name = _submenu(menu), ""
    previews = {
        number: ahead
        for number, entry in enumerate(entries[:TOGGLES])
        if (ahead := _without_dice(fight, entry.plan))
    }
    options, heading = _options(enemies, menu, (), skip), "" if entries else menu.heading
    if entries:
        name = next(one.label for one in menu.entries if one.key == menu.toggle).capitalize()
        as_toggles = {entries[number].plan for number in previews}
        rest = [one for one in options if one.group == name and one.actions not in as_toggles]
        if toggle and toggle in previews:
            after = fight.narrator.menu(previews[toggle])
            options = _options(enemies, after, entries[toggle].plan, skip)
        options = [one for one in options if one.group != name]
        options += [one._replace(group=f"Other {name}s") for one in rest]
    return TurnOptions(
        heading.split("   ")[0] if "..." not in heading.split("   ")[0] else "",
        options,
        next((one.target for one in options if one.target), None),
        name,
        [Toggle(entries[number].label, number) for number in previews],
        [Toggle(entry.label, number) for number, entry in enumerate(forms, 1)],
        fight.narrator.moves_after_acting and menu.usual is None,
        enemies,
    )


def for_players(fight: LiveFight, whole: TurnOptions) -> TurnOptions:
    """Odds would give a foe's numbers away, and no option may name someone who is hidden."""
    rules, record, names = fight.rules.name, fight.record, fight.names

    def is_open(option: Option) -> bool:
        words = f"{option.label} {option.choice.target if option.choice else ''}"
        return bool(without_mention([words], names.hidden, rules, record, names))

    def plain(option: Option) -> Option:
        label = (option.choice and option.choice.open_text) or option.label
        return option._replace(label=label, choice=None)

    options = [plain(one) for one in whole.options if is_open(one)]
    question = referee(rules).question(record, names) or ""
    return replace(
        whole,
        heading="".join(without_mention([question], names.hidden, rules, record, names)),
        options=options,
        enemies=[one for one in whole.enemies if not is_hidden(fight, one)],
        main_target=next((one.target for one in options if one.target), None),
    )
