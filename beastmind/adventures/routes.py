"""The ways through an adventure: its flags, its dead ends, and how far things are."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.scenes import SEASONED, Choice, Happening, Outcome, Scene
from beastmind.errors import fold
from beastmind.formats.documents import Document, Where
from beastmind.rules.adventuring import Conditional, News

Ways = dict[str, list[str]]  # the scenes that each leads to


def parts(value: Any, where: Where = ()) -> Iterator[tuple[Where, BaseModel]]:
    """Every model at or under this one, the game's own included."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from parts(item, (*where, index))
    elif isinstance(value, BaseModel):
        yield where, value
        for name in type(value).model_fields:
            if name in value.model_fields_set:
                yield from parts(getattr(value, name), (*where, name))


def flags_set(value: Any) -> list[str]:
    return [flag for _, part in parts(value) if isinstance(part, News) for flag in part.set]


def flags_read(value: Any) -> list[str]:
    conditions = (part for _, part in parts(value) if isinstance(part, Conditional))
    return [flag for part in conditions for flag in (*part.needs, *part.unless)]


def spell_alike(document: Document, scenes: dict[str, Scene]) -> None:
    """Give each mention of a scene or flag one spelling, and refuse those that do not exist."""
    flags = {SEASONED: SEASONED}
    for flag in flags_set(list(scenes.values())):
        flags.setdefault(fold(flag), flag)

    def spelt(where: Where, word: str, among: dict[str, str], what: str) -> str:
        return among.get(fold(word)) or document.known(where, word, among.values(), what)

    for name, scene in scenes.items():
        for where, part in parts(scene, ("scenes", name)):
            for key in ("set", "needs", "unless"):
                if listed := getattr(part, key, None):
                    what = "flag" if key == "set" else "choice or scene sets the flag"
                    setattr(part, key, [spelt((*where, key), one, flags, what) for one in listed])
            if isinstance(part, Choice | Outcome) and part.go:
                part.go = document.known((*where, "go"), part.go, scenes, "scene")


def open_ways(adventure: Adventure) -> Ways:
    """From each scene that can be reached, by choices whose flags can be had by then."""
    ways: Ways = {}
    had, waiting = {SEASONED}, defaultdict(list)  # choices, by a flag that they lack
    due: deque[tuple[str, Choice | None]] = deque([(adventure.start, None)])
    while due:
        name, choice = due.popleft()
        gained: list[str] = []
        if choice is None and name not in ways:
            ways[name], gained = [], adventure.scenes[name].set
            due.extend((name, one) for one in adventure.scenes[name].choices)
        elif choice and (lacking := [flag for flag in choice.needs if flag not in had]):
            waiting[lacking[0]].append((name, choice))
        elif choice:
            gained = flags_set(choice)
            ways[name] += adventure.exits(choice)
            due.extend((beyond, None) for beyond in adventure.exits(choice))
        for flag in gained:
            had.add(flag)
            due.extend(waiting.pop(flag, ()))
    return ways


def ways_back(ways: Ways) -> Ways:
    back: Ways = {name: [] for name in ways}
    for name, onward in ways.items():
        for beyond in onward:
            back[beyond].append(name)
    return back


def distances(ways: Ways, goals: list[str]) -> dict[str, int]:
    """The fewest scenes to any of the goals, from each that leads to one."""
    back, found, due = ways_back(ways), dict.fromkeys(goals, 0), deque(goals)
    while due:
        name = due.popleft()
        for earlier in back[name]:
            if earlier not in found:
                found[earlier] = found[name] + 1
                due.append(earlier)
    return found


def _check_choice(document: Document, adventure: Adventure, where: Where, choice: Choice) -> None:
    deeds = adventure.deeds(choice)
    if len(deeds) > 1:
        document.fail((*where, deeds[1]), f'a choice has "{deeds[0]}" or "{deeds[1]}", not both.')
    if choice.twists and choice.fight is None:
        document.fail((*where, "twists"), "twists change a fight, and this choice has none.")
    for key in choice.model_fields_set:
        if isinstance(getattr(choice, key), Outcome) and key not in adventure.results(choice):
            cause = f'"{key}" cannot come of {f"a {deeds[0]}" if deeds else "a plain choice"}.'
            document.fail((*where, key), cause)


def _check_scene(document: Document, adventure: Adventure, name: str) -> None:
    scene, where = adventure.scenes[name], ("scenes", name)
    for index, choice in enumerate(scene.choices):
        _check_choice(document, adventure, (*where, "choices", index), choice)
    for at, part in parts(scene, where) if scene.extended else ():
        if isinstance(part, Happening) and part.rest:
            document.fail((*at, "rest"), "no one rests until an extended scene is over.")
    if not scene.ending and not any(
        all(adventure.destination(choice, one) is not None for one in adventure.results(choice))
        for choice in scene.choices
    ):
        cause = f'"{name}" can run out of choices. Give one of them a "go" for every result.'
        document.fail(where, cause)


def check_routes(document: Document, adventure: Adventure) -> None:
    for name in adventure.scenes:
        _check_scene(document, adventure, name)
    ways = open_ways(adventure)
    free = distances(ways, [name for name in ways if adventure.scenes[name].ending])
    if trapped := [name for name in ways if name not in free]:
        walked, name = dict[str, int](), trapped[0]
        while name not in walked and ways[name]:
            walked[name], name = len(walked), ways[name][0]
        loop = [*list(walked)[walked.get(name, len(walked)) :], name]
        what = f"the loop {' -> '.join(loop[-8:])}" if len(loop) > 1 else f'"{name}"'
        document.fail(("scenes", name), f"{what} has no way out to an ending.")
    for name in adventure.scenes:
        if name not in ways:
            document.fail(("scenes", name), f'nothing leads to "{name}".')
