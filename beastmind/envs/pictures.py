"""The `rgb_array` render mode: the browser's field, in its dark theme, drawn with Pillow."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

from beastmind.envs.text import ENDINGS, narrator_of
from beastmind.errors import printable
from beastmind.rules.core import Winner
from beastmind.rules.game import Encounter
from beastmind.rules.text import ground
from beastmind.rules.text.field import Place, Token, initials, look_of

FRAME = 960, 544  # multiples of 16, as video encoders want
WIDTH, HEIGHT = 1110, 629  # as it is drawn, which leaves room for two tokens beside a map
TALLEST = 4096  # a crowded field is drawn in full, and then scaled down
GAP, TOKEN_WIDTH, TOKEN_HEIGHT, FACE = 10, 214, 68, 20
GROUND, PANEL, LINE, TROUGH, TURF = "#14161f", "#1e2130", "#393e56", "#11131b", "#1d2a22"
INK, SOFT, GOLD = "#eeebe3", "#b4b6c8", "#f3c063"
SIDE_COLOURS = {"party": "#74cdea", "foes": "#ff9a94"}

Point = tuple[float, float]
_font = cache(ImageFont.load_default)


class _Picture:
    def __init__(self, encounter: Encounter, fight: Any) -> None:
        self.narrator = narrator = narrator_of(encounter, fight)
        self.fight, self.field = fight, narrator.field(fight)
        self.sheets = {sheet.name: sheet for sheet in narrator.combatants(fight)}
        self.actor = narrator.name(fight.actor) if fight.winner == Winner.NONE else ""
        self.image = Image.new("RGB", (WIDTH, TALLEST), GROUND)
        self.pen = ImageDraw.Draw(self.image)
        self.corners: dict[str, Point] = {}

    def write(
        self, at: Point, text: str, size: int, colour: str, room: float = WIDTH, anchor: str = "la"
    ) -> float:
        """Returns the width. What does not fit is cut."""
        text, font = printable(text)[:150], _font(size)
        while (width := font.getlength(text)) > room and len(text) > 3:
            text = text[: min(len(text) - 4, int(len(text) * room / width))] + "..."
        self.pen.text(at, text, colour, font, anchor)
        return float(width)

    def face(self, name: str, x: float, y: float) -> None:
        """A foe's is square, so that the sides do not differ by colour alone."""
        sheet, hue = self.sheets[name], self.field.tokens.get(name, Token()).hue
        hue = look_of(name) // 112 % 360 if hue is None else hue
        is_active = sheet.status == "active"
        rim = GOLD if name == self.actor else SIDE_COLOURS[sheet.side] if is_active else LINE
        box, fill = (x - FACE, y - FACE, x + FACE, y + FACE), f"hsl({hue}, {35 * is_active}%, 24%)"
        self.pen.rounded_rectangle(box, 7 if sheet.side == "foes" else FACE, fill, rim, 2)
        self.write((x, y), initials(name), 14, INK if is_active else SOFT, anchor="mm")

    def token(self, name: str, x: float, y: float) -> None:
        sheet, left, right = self.sheets[name], x + 2 * FACE + 14, x + TOKEN_WIDTH - 8
        is_active, self.corners[name] = sheet.status == "active", (x, y)
        box = x, y, x + TOKEN_WIDTH, y + TOKEN_HEIGHT
        self.pen.rounded_rectangle(box, 12, PANEL, GOLD if name == self.actor else PANEL, 2)
        self.face(name, x + FACE + 7, y + FACE + 7)
        points = f"{sheet.hp:g}/{sheet.max_hp:g}" if is_active else sheet.status
        taken = self.write((right, y + 9), points, 14, INK if is_active else SOFT, anchor="ra")
        self.write((left, y + 8), name, 15, INK if is_active else SOFT, right - left - taken - 6)
        self.pen.rounded_rectangle((left, y + 31, right, y + 40), 4, TROUGH)
        if is_active and sheet.hp > 0:
            end = left + (right - left) * min(1, sheet.hp / sheet.max_hp)
            self.pen.rounded_rectangle((left, y + 31, end, y + 40), 4, SIDE_COLOURS[sheet.side])
        tags = [*sheet.conditions, *(tag for tag in sheet.tags if tag not in self.field.implied)]
        self.write((x + 8, y + 50), ", ".join(tags) * is_active, 12, SOFT, TOKEN_WIDTH - 16)

    def place(self, place: Place, left: float, top: float) -> float:
        """Returns its bottom edge."""
        across = int((WIDTH - left - 2 * GAP) // (TOKEN_WIDTH + GAP))
        named = [(at, name) for at, group in enumerate(place.groups) for name in group]
        named = [(at, name) for at, name in named if name in self.sheets]
        bottom = top + 32 + -(-len(named) // across) * (TOKEN_HEIGHT + GAP)
        hue = look_of(place.name) % 140 + 60
        box = left, top, WIDTH - GAP, bottom
        self.pen.rounded_rectangle(box, 14, f"hsl({hue}, 20%, 14%)", f"hsl({hue}, 15%, 28%)")
        taken = self.write((left + GAP, top + 6), place.name, 17, INK, 280)
        self.write((left + taken + 2 * GAP, top + 10), ", ".join(place.features), 13, GOLD)
        for order, (at, name) in enumerate(named):
            x = left + GAP + order % across * (TOKEN_WIDTH + GAP)
            y = top + 32 + order // across * (TOKEN_HEIGHT + GAP)
            self.token(name, x, y)
            if len(place.groups[at]) > 1:
                label = f"{self.field.group_word} {chr(ord('A') + at)}"
                self.write((x + TOKEN_WIDTH - 12, y), label, 11, GOLD, anchor="rd")
        return bottom

    def map(self, drawn: ground.Ground, top: float) -> None:
        def shifted(x: float, y: float) -> Point:
            return x + GAP, y + top

        cell, (first_x, first_y) = drawn.step * drawn.scale, drawn.grid_origin
        self.pen.rectangle((*shifted(0, 0), *shifted(ground.WIDTH, drawn.height)), TURF, LINE)
        for x in np.arange(first_x % cell, ground.WIDTH, cell).tolist():
            self.pen.line((shifted(x, 0), shifted(x, drawn.height)), LINE)
        for y in np.arange(first_y % cell, drawn.height, cell).tolist():
            self.pen.line((shifted(0, y), shifted(ground.WIDTH, y)), LINE)
        for area in drawn.map.areas:
            centre = shifted(*drawn.place(area.x, area.y))
            self.pen.circle(centre, area.radius * drawn.scale, outline=GOLD, width=2)
        for name, marker in drawn.markers.items():
            if name in self.sheets:
                spot = shifted(*drawn.place(*drawn.map.spots[name]))
                self.pen.line((spot, shifted(*marker)), INK, 2)
                self.face(name, *shifted(*marker))
        scale = f"A square is {drawn.step} {drawn.map.unit}."
        self.write(shifted(6, drawn.height - 18), scale, 12, SOFT)

    def heading(self) -> float:
        clock = self.narrator.heading(self.fight)[0].split("   ")[0]
        x = GAP + self.write((GAP, 8), clock, 22, INK)
        for track in self.field.tracks:
            x += 24 + self.write((x + 24, 14), f"{track.name} {track.value}/{track.most}", 15, GOLD)
        aim = ENDINGS.get(self.fight.winner) or self.narrator.objective(self.fight)
        self.write((WIDTH - GAP, 14), aim, 15, GOLD, WIDTH - x - 3 * GAP, "ra")
        order = "  >  ".join(turn.who for turn in self.field.order if not turn.done)
        self.write((GAP, 40), order, 13, SOFT, WIDTH - 2 * GAP)
        return 64

    def links(self) -> None:
        for link in self.field.links:
            if link.source in self.corners and link.target in self.corners:
                (x, y), (to_x, to_y) = self.corners[link.source], self.corners[link.target]
                start = x + TOKEN_WIDTH / 2, y + TOKEN_HEIGHT * (y < to_y)
                end = to_x + TOKEN_WIDTH / 2, to_y + TOKEN_HEIGHT * (y >= to_y)
                colour = SIDE_COLOURS[self.sheets[link.source].side]
                self.pen.line((start, end), colour, 2)
                self.pen.circle(end, 4, colour)


def picture_of(encounter: Encounter, fight: Any) -> NDArray[np.uint8]:
    picture = _Picture(encounter, fight)
    top, left, lowest, field = picture.heading(), GAP, float(HEIGHT), picture.field
    if field.map and field.map.spots:
        picture.map(ground.ground_of(field.map), top)
        left += ground.WIDTH + GAP
    for place in field.places:
        top = picture.place(place, left, top) + GAP
    picture.links()
    whole = picture.image.crop((0, 0, WIDTH, max(lowest, top)))
    return np.array(ImageOps.pad(whole, FRAME, color=GROUND))
