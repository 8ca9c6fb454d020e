"""An adventure's choices as the player sees them: with their odds, and with a hint."""

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.odds import chance_of
from beastmind.adventures.schema import FIGHT
from beastmind.adventures.transitions import Option, sure_effects
from beastmind.errors import InputError
from beastmind.rules.text.menus import estimate, percent
from beastmind.table.campaign import Campaign
from beastmind.table.displays import SceneOption, ScenePrompt

COMMANDS = ("h hint", "x AI chooses", "p party", "u undo", "? help", "q quit")


def _tenths(chance: float) -> str:
    """For a chance that is only a rough estimate."""
    nearest = round(10 * chance)
    return {0: "under 1 in 10", 10: "over 9 in 10"}.get(nearest, f"about {nearest} in 10")


def _odds(campaign: Campaign, option: Option) -> str:
    odds = []
    if option.task == FIGHT:
        try:
            odds = [f"a fight: you win {_tenths(chance_of(campaign.adventure, option))}"]
        except InputError:  # choosing it gives the cause
            odds = ["a fight that this party cannot join"]
    elif option.roll or option.chance is None:
        odds = [percent(chance_of(campaign.adventure, option))]
    return ", ".join([*odds, *option.facts])


def scene_prompt(campaign: Campaign, in_full: bool) -> ScenePrompt:
    """A menu that the player has seen before shrinks to its usual option."""
    adventure, state, menu = campaign.adventure, campaign.state, campaign.prompt()
    is_brief = bool(menu.usual) and not in_full
    options = []
    for option in menu.options:
        if not is_brief or option.key == menu.usual:
            notes = sure_effects(adventure, state, option)
            if (roll := option.roll) and not is_brief:
                notes.append(f"{roll.who}, {roll.purpose} {roll.text}")
            options.append(SceneOption(option.key, option.text, _odds(campaign, option), notes))
    return ScenePrompt(
        "choice",
        party=adventure.rules.status_lines(state.party),
        heading=menu.heading,
        options=options,
        keys=COMMANDS if in_full or state.choice is None else (),
        is_brief=is_brief,
        in_full=in_full,
    )


def scene_hint(campaign: Campaign, autopilot: Autopilot) -> list[str]:
    state, options = campaign.state, campaign.prompt().options
    best, lines = autopilot.choose(state, options), []
    weighed = [option for option in options if option.worthwhile]
    if autopilot.sees_the_end(state) and len(weighed) > 1:
        values = zip(weighed, autopilot.values(state, weighed), strict=True)
        if chances := [f"{one.key}: {estimate(value)}" for one, value in values if value]:
            lines.append(f"  Rough chances of victory in the end. {'   '.join(chances)}")
    return [*lines, f"  The autopilot would take {best.key}: {best.text}."]
