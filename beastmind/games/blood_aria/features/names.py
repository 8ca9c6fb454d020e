"""Blood Aria's `Layout`, and placeholder names for generated fights."""

from beastmind.games.blood_aria.features.observe import General, Row
from beastmind.games.blood_aria.state import ROLLED_INTENTS, Aimed, Phase, Plain, Result
from beastmind.rules.layout import Block, Layout, member_names

INTENTS = member_names(Aimed)
FOR_PROGRESS = INTENTS[: Aimed.PARLEY + 1]


LAYOUT = Layout(
    Block(
        General,
        {
            General.PHASE: member_names(Phase),
            General.HELD_INTENT: INTENTS[:ROLLED_INTENTS],
            General.HELD_RESULT: member_names(Result),
            General.REROLL_ODDS: member_names(Result),
        },
    ),
    Block(
        Row,
        {
            Row.BONUS: FOR_PROGRESS,
            Row.PROGRESS: FOR_PROGRESS,
            Row.FINISH: FOR_PROGRESS,
            Row.CLEAN_HIT: INTENTS[: Aimed.READ + 1],
        },
    ),
    Block(Plain),
    Block(Aimed),
    version=1,
)
