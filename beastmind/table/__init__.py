"""Live games, with their saves, undo, stored parties and campaigns.

A `RecordedFight` or a `Campaign` holds a game's state. A `Session` holds its flow:

    FightSession        one fight, for `beastmind.start` and `serve`
        GMSession       `beastmind gm`
        SoloFight       one fight, played from menus against an agent
            SoloSession `beastmind play`: a run of those, with a review after each
    AdventureSession    `beastmind play`: a campaign, which runs a SoloFight for each fight
"""
