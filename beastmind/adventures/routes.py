"""The graph of an adventure's scenes: its flags, its dead ends, and the distances in it."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.schema import SEASONED, ChoiceOutcome, Consequences, Scene, SceneChoice
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold
from beastmind.rules.adventuring import Conditional, Narration

Graph = dict[str, list[str]]  # the scenes that each leads to


def parts(value: Any, where: Where = ()) -> Iterator[tuple[Where, BaseModel]]:
    """Every model at or under this value, including the game's own, each with its path."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from parts(item, (*where, index))
    elif isinstance(value, BaseModel):
        yield where, value
        for name in type(value).model_fields:
            if name in value.model_fields_set:
                yield from parts(getattr(value, name), (*where, name))


def flags_set(value: Any) -> list[str]:
    return [flag for _, part in parts(value) if isinstance(part, Narration) for flag in part.set]


def flags_read(value: Any) -> list[str]:
    conditions = (part for _, part in parts(value) if isinstance(part, Conditional))
    return [flag for part in conditions for flag in (*part.needs, *part.unless)]


def normalize_names(document: Document, scenes: dict[str, Scene]) -> None:
    """Give each scene and flag one spelling throughout, and refuse any that do not exist."""
    flags = {SEASONED: SEASONED}
    for flag in flags_set(list(scenes.values())):
        flags.setdefault(fold(flag), flag)

    def canonical(where: Where, word: str, among: dict[str, str], what: str) -> str:
        return among.get(fold(word)) or document.match_option(where, word, among.values(), what)

    for name, scene in scenes.items():
        for where, part in parts(scene, ("scenes", name)):
            for key in ("set", "needs", "unless"):
                if listed := getattr(part, key, None):
                    what = "flag" if key == "set" else "choice or scene sets the flag"
                    spelt = [canonical((*where, key), one, flags, what) for one in listed]
                    setattr(part, key, spelt)
            if isinstance(part, SceneChoice | ChoiceOutcome) and part.go:
                part.go = document.match_option((*where, "go"), part.go, scenes, "scene")


def scene_graph(adventure: Adventure) -> Graph:
    """The reachable scenes and their exits. A choice counts only if its flags can be obtained."""
    graph: Graph = {}
    obtainable, waiting = {SEASONED}, defaultdict(list)  # choices, by a flag that they still need
    queue: deque[tuple[str, SceneChoice | None]] = deque([(adventure.start, None)])
    while queue:
        name, choice = queue.popleft()
        gained: list[str] = []
        if choice is None and name not in graph:
            graph[name], gained = [], adventure.scenes[name].set
            queue.extend((name, one) for one in adventure.scenes[name].choices)
        elif choice and (lacking := [flag for flag in choice.needs if flag not in obtainable]):
            waiting[lacking[0]].append((name, choice))
        elif choice:
            gained = flags_set(choice)
            graph[name] += adventure.exits(choice)
            queue.extend((beyond, None) for beyond in adventure.exits(choice))
        for flag in gained:
            obtainable.add(flag)
            queue.extend(waiting.pop(flag, ()))
    return graph


def distances(graph: Graph, goals: list[str]) -> dict[str, int]:
    """The fewest scenes to any of the goals, from each scene that leads to a goal."""
    back = defaultdict(list)
    for name, onward in graph.items():
        for beyond in onward:
            back[beyond].append(name)
    found, queue = dict.fromkeys(goals, 0), deque(goals)
    while queue:
        name = queue.popleft()
        for earlier in back[name]:
            if earlier not in found:
                found[earlier] = found[name] + 1
                queue.append(earlier)
    return found


def _check_task(
    document: Document, adventure: Adventure, where: Where, choice: SceneChoice
) -> None:
    tasks = adventure.tasks(choice)
    if len(tasks) > 1:
        document.fail((*where, tasks[1]), f'a choice has "{tasks[0]}" or "{tasks[1]}", not both.')
    if choice.twists and choice.fight is None:
        document.fail((*where, "twists"), "twists change a fight, and this choice has none.")
    for key in choice.model_fields_set:
        if isinstance(getattr(choice, key), ChoiceOutcome) and key not in adventure.results(choice):
            kind = f"a {tasks[0]}" if tasks else "a plain choice"
            document.fail((*where, key), f'"{key}" cannot come of {kind}.')


def _check_scene(document: Document, adventure: Adventure, name: str) -> None:
    scene, where = adventure.scenes[name], ("scenes", name)
    for index, choice in enumerate(scene.choices):
        _check_task(document, adventure, (*where, "choices", index), choice)
    for at, part in parts(scene, where) if scene.extended else ():
        if isinstance(part, Consequences) and part.rest:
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
    graph = scene_graph(adventure)
    can_end = distances(graph, [name for name in graph if adventure.scenes[name].ending])
    if trapped := [name for name in graph if name not in can_end]:
        walked, name = dict[str, int](), trapped[0]
        while name not in walked and graph[name]:
            walked[name], name = len(walked), graph[name][0]
        loop = [*list(walked)[walked.get(name, len(walked)) :], name]
        what = f"the loop {' -> '.join(loop[-8:])}" if len(loop) > 1 else f'"{name}"'
        document.fail(("scenes", name), f"{what} has no way out to an ending.")
    for name in adventure.scenes:
        if name not in graph:
            document.fail(("scenes", name), f'nothing leads to "{name}".')
