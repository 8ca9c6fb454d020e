"""The commands and their options. Each imports what it needs only when it runs."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from beastmind import __version__
from beastmind.errors import InputError, printable

app = typer.Typer(
    help="An AI opponent for tabletop RPG combat. With no command, it opens the home menu.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

LEVELS = "novice, regular, veteran, expert, master, a script, an .onnx file, or file.py:Name."
System = Annotated[str | None, typer.Option(help="The game. By default, arcana-beast.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Fixes the dice.")]
Plain = Annotated[bool, typer.Option("--plain", help="No colour, and ASCII bars.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
Bestiaries = Annotated[
    list[Path] | None,
    typer.Option(
        "--bestiary", metavar="FILE", help="A file or folder of your own sheets. May be repeated."
    ),
]


def _version(wanted: bool) -> None:
    if wanted:
        print(f"beastmind {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show it.")] = False,
) -> None:
    if context.invoked_subcommand:
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(context.get_help(), file=sys.stderr)
        raise typer.Exit(2)
    from beastmind.cli.commands.home import home

    home()


@app.command()
def play(
    encounter: Annotated[
        str | None,
        typer.Argument(
            help="An encounter, adventure, party or save file, a built-in name, or expedition."
        ),
    ] = None,
    system: System = None,
    level: Annotated[
        str | None, typer.Option(help=f"Who plays the foes, by default regular: {LEVELS}")
    ] = None,
    ally: Annotated[
        str | None, typer.Option(help="An agent to play all of the party but the first.")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(help="auto (the default), or own to type in your rolls.")
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(help="Start or go on with the campaign of this name.")
    ] = None,
    partner: Annotated[
        str | None, typer.Option(metavar="NAME", help="A built-in partner, or one of your own.")
    ] = None,
    foe: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help='Any foe, as in "Bog Hag, tough, tactical" or "2 Leech". May be repeated.',
        ),
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's fight.")] = False,
    puzzle: Annotated[bool, typer.Option("--puzzle", help="Find the one best turn.")] = False,
    bestiaries: Bestiaries = None,
    seed: Seed = None,
    plain: Plain = False,
) -> None:
    """Fight the AI, or go on an adventure. With nothing named: resume, or choose."""
    from beastmind.cli.commands.play import play

    fight = foe or [], bestiaries or [], partner, daily, puzzle
    play(encounter, campaign, system, level, ally, dice, seed, plain, *fight)


@app.command()
def gm(
    encounter: Annotated[
        str | None, typer.Argument(help="An encounter, party or save file, or a built-in name.")
    ] = None,
    level: Annotated[
        str | None, typer.Option(help=f"Who plays the NPCs, by default regular: {LEVELS}")
    ] = None,
    dice: Annotated[
        str | None,
        typer.Option(
            help="Whose rolls are typed in: party (the default), own (everyone's) or auto (none)."
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Carry nothing over from the party's last fight.")
    ] = False,
    absent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A member who is away until you type `join NAME`."),
    ] = None,
    group_initiative: Annotated[
        bool, typer.Option("--group-initiative", help="One initiative for each kind of foe.")
    ] = False,
    seed: Seed = None,
    plain: Plain = False,
) -> None:
    """Run a fight at your table, with the NPCs on autopilot. With no encounter: resume."""
    from beastmind.cli.commands.gm import gm

    gm(encounter, level, dice, seed, fresh, plain, absent or [], group_initiative)


@app.command()
def web(
    encounter: Annotated[
        str | None, typer.Argument(help="An encounter or adventure to offer first.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default 8420, or the next that is free."),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones and tablets on this network in.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play, run a table, prepare and review in a browser."""
    from beastmind.cli.commands.web import web

    web(encounter, port, share, browser)


@app.command()
def party(
    file: Annotated[
        str | None, typer.Argument(help="A party or encounter file. By default, every party.")
    ] = None,
    restore: Annotated[
        str | None,
        typer.Option(metavar="STATE", help="Start their next fight from this state, or fresh."),
    ] = None,
) -> None:
    """List the states that gm has stored for a party, or go back to one."""
    from beastmind.cli.commands.party import party

    party(file, restore)


@app.command()
def balance(
    encounters: Annotated[
        list[str], typer.Argument(help="A file, or a built-in name. Several make one evening.")
    ],
    rest: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND",
            help="The rest between an evening's fights, or none. May be repeated for each gap.",
        ),
    ] = None,
    tune: Annotated[
        str | None,
        typer.Option(metavar="TIER", help="Find the smallest changes that reach this tier."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="With --tune: a new file, or the same one, to get the first change."),
    ] = None,
    party: Annotated[
        str | None,
        typer.Option(help="Who plays the party. By default regular, and for one fight expert too."),
    ] = None,
    foes: Annotated[str, typer.Option(help=f"Who plays the foes: {LEVELS}")] = "regular",
    fights: Annotated[
        int | None, typer.Option(min=1, max=10**9, help="By default 2,400, or 100 with master.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the dice.")] = 0,
    as_json: Json = False,
    html: Annotated[Path | None, typer.Option(help="Also write a page with charts.")] = None,
    carried: Annotated[
        bool, typer.Option("--carried", help="Start the party as its last gm fight left it.")
    ] = False,
    cluster: Cluster = None,
) -> None:
    """Forecast an encounter or an evening by playing it many times, or tune one to a tier."""
    if out and tune is None:
        raise InputError("--out goes with --tune TIER. --html FILE writes a forecast as a page.")
    if tune is not None and len(encounters) > 1:
        raise InputError("--tune takes one encounter at a time.")
    if rest and len(encounters) == 1:
        raise InputError("--rest comes between fights, so name two or more encounters.")
    from beastmind.cli.commands import balance

    options = party, foes, fights, seed, as_json, html, carried, cluster
    if tune is not None:
        balance.tune(encounters[0], tune, out, *options)
    elif len(encounters) > 1:
        balance.evening(encounters, rest, *options)
    else:
        balance.balance(encounters[0], *options)


@app.command()
def new(
    out: Annotated[Path | None, typer.Argument(help="The file to write.")] = None,
    system: System = None,
    party: Annotated[
        Path | None, typer.Option(help="Build foes for the party in this file.")
    ] = None,
    tier: Annotated[
        str | None, typer.Option(help="minor, standard (the default), tough or boss.")
    ] = None,
    included: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="NAME", help="A sheet to include as it is. May be repeated."
        ),
    ] = None,
    foes: Annotated[int | None, typer.Option(min=1, help="How many foes there are in all.")] = None,
    bestiary: Annotated[
        list[Path] | None, typer.Option(help="A file or folder of sheets to draw the foes from.")
    ] = None,
    seed: Seed = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the JSON Schema of such files instead.")
    ] = False,
) -> None:
    """Write an encounter file to edit, or one fitted to a party."""
    from beastmind.analysis.line_ups import Wishes
    from beastmind.cli.commands import new

    if schema:
        new.print_schema(system)
    elif bestiary and len(bestiary) > 1:
        raise InputError("new draws from one --bestiary. Name any others in the party file.")
    elif out:
        wishes = Wishes(included or (), foes, bestiary[0] if bestiary else None)
        new.new(out, system, party, tier, seed, wishes)
    else:
        raise InputError("name the file to write, as in: beastmind new ambush.yaml")


@app.command()
def bestiary(
    name: Annotated[
        str | None, typer.Argument(help="Show this sheet. By default, list them all.")
    ] = None,
    system: Annotated[str | None, typer.Option(help="The game. By default, every game.")] = None,
    bestiaries: Bestiaries = None,
) -> None:
    """List the sheets that files and commands can name, or show one."""
    from beastmind.cli.commands.bestiary import bestiary

    bestiary(name, system, bestiaries or [])


@app.command()
def review(
    save: Annotated[
        Path | None, typer.Argument(help="Or a campaign. By default, the latest.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Also write a page with a chart.")] = None,
    markdown: Annotated[Path | None, typer.Option(help="Also write it as a story.")] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Play on from the costliest choice.")
    ] = False,
) -> None:
    """Look back on a fight or an adventure: luck, skill and the costliest choices."""
    from beastmind.cli.commands.review import review

    review(save, html, markdown, retry)


@app.command()
def serve(
    save: Annotated[bool, typer.Option(help="Save each fight, unless `start` says not to.")] = True,
) -> None:
    """Run fights for another program: JSON lines in, JSON lines out."""
    from beastmind.cli.commands.serve import serve

    serve(save)


@app.command()
def train(
    system: System = None,
    config: Annotated[
        list[Path] | None, typer.Option(help="A YAML file of settings. Repeat it for a sweep.")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help="How many decisions to learn from.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0.001, help="Or how long to train for.")
    ] = None,
    seed: Annotated[
        list[int] | None, typer.Option(min=0, help="Fixes the run. Repeat it for a sweep.")
    ] = None,
    device: Annotated[str | None, typer.Option(help="cpu or cuda.")] = None,
    out: Annotated[Path | None, typer.Option(help="By default, a new folder in runs/.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in OUT, or the latest in runs/.")
    ] = False,
    cluster: Cluster = None,
) -> None:
    """Train a network, and leave it in OUT/model.onnx."""
    from beastmind.cli.commands.train import train

    options = {"system": system, "steps": steps, "minutes": minutes, "device": device}
    given = {key: value for key, value in options.items() if value is not None}
    train(config or [], seed or [], {**given}, out, resume, cluster)


@app.command("eval")
def evaluate(
    agents: Annotated[list[str], typer.Argument(help="Two or more. Every pair meets.")],
    system: System = None,
    suite: Annotated[
        str | None,
        typer.Option(help="table (fights as GMs write them; the default), standard or varied."),
    ] = None,
    encounter: Annotated[
        list[str] | None, typer.Option(help="In place of a suite. May be repeated.")
    ] = None,
    team_size: Annotated[
        list[int] | None,
        typer.Option(help="Mirror matches, or the party's size in a --suite. May be repeated."),
    ] = None,
    fights: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, help="For each pair. By default 2,000, or 100 with master."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the encounters and the dice.")] = 0,
    as_json: Json = False,
    cluster: Cluster = None,
) -> None:
    """Play agents against each other, from both sides of every fight."""
    from beastmind.cli.commands.evaluate import evaluate

    evaluate(
        agents, system, suite, encounter or [], team_size or [], fights, seed, as_json, cluster
    )


@app.command()
def benchmark(
    agent: Annotated[str, typer.Argument(help=f"The agent to rate: {LEVELS}")],
    system: System = None,
    task: Annotated[
        list[str] | None, typer.Option(help="Such as mirror-v1. By default, all. May be repeated.")
    ] = None,
    fights: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, help="For each task. By default 2,000, or 100 with master."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the encounters and the dice.")] = 0,
    as_json: Json = False,
    out: Annotated[Path | None, typer.Option(help="Also write the JSON to this new file.")] = None,
) -> None:
    """Rate an agent on a game's fixed benchmark tasks."""
    from beastmind.cli.commands.benchmark import benchmark

    benchmark(agent, system, task or [], fights, seed, as_json, out)


def main() -> None:
    # Imports make many objects and little garbage: looking for it took a fifth of start-up.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Pydantic would search every installed package for plug-ins, and we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        print(error.format_message(), file=sys.stderr)
    except InputError as error:
        print(error, file=sys.stderr)
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except OSError as error:  # such as a full disk, or a folder that cannot be written
        print(printable(f"{error.filename or 'beastmind'}: {error.strerror}."), file=sys.stderr)
    sys.exit(2)
