"""What shows behind glass. A tile is 3 m of a room's wall, from the floor up.

All of the wall counts as glass. What does not is furniture, which also stands out in the room.
"""

from collections.abc import Sequence

import numpy as np

from canvas import (ALL, SIZE, Colour, Field, Tile, X, Y, box, lines, oval, polygon, ramp, rows)

WOOD, DARK_WOOD, IRON = (170, 122, 76), (92, 60, 40), (40, 40, 44)
LINEN, CLAY = (240, 234, 220), (176, 96, 62)
GOODS = [(206, 58, 48), (238, 186, 60), (60, 128, 186), (74, 150, 90), (236, 230, 214),
         (226, 124, 48), (120, 70, 130)]
SPINES = [(140, 44, 42), (42, 70, 110), (52, 96, 72), (214, 196, 156), (190, 140, 60), (60, 52, 50)]
CLOTHS = [(44, 62, 104), (196, 72, 70), (232, 222, 200), (70, 112, 98), (220, 170, 70),
          (50, 48, 52)]
CRUSTS = [(206, 146, 72), (172, 108, 52), (228, 184, 112)]
LEAVES = [(48, 104, 54), (76, 134, 62), (34, 80, 48)]
PETALS = [(232, 74, 110), (250, 210, 70), (246, 240, 236), (160, 96, 200), (244, 128, 52)]


class Room(Tile):
    def __init__(self, name: str, wall: Colour) -> None:
        super().__init__(name, wall)
        self.hang(ALL, wall).hang(rows(123, SIZE), DARK_WOOD)

    def hang(self, mask: Field, colour: Colour) -> "Room":
        self.paint(mask, colour, glass=True)
        return self

    def pick(self, colours: Sequence[Colour]) -> Colour:
        return colours[self.dice.randint(len(colours))]

    def shelves(self, left: int, right: int, heights: Sequence[int], colours: Sequence[Colour],
                widths: tuple[int, int], gap: int, run: int = 1) -> "Room":
        """Goods on each shelf, in runs of one kind."""
        pitch = heights[1] - heights[0]
        self.hang(box(left, heights[0] - pitch, right, heights[-1] + 2), DARK_WOOD)
        for y in heights:
            x = left + 3
            while x < right - 5:
                colour, width = self.pick(colours), self.dice.randint(*widths)
                height = self.dice.randint(pitch // 2, pitch - 2)
                for _ in range(run):
                    self.hang(box(x, y - height, min(x + width, right - 2), y), colour)
                    x += width + gap
            self.hang(box(left, y, right, y + 2), WOOD)
        return self

    def frame(self, left: int, top: int, right: int, bottom: int, sky: Colour) -> "Room":
        """A picture of hills under a sun."""
        inside = box(left + 2, top + 2, right - 2, bottom - 2)
        hills = ramp(Y - (top + 2 * bottom) / 3 + 3 * np.sin(X / 5))
        self.hang(box(left, top, right, bottom), IRON).hang(inside, sky)
        self.hang(oval(left + 9, top + 8, 3, 3), LINEN)
        return self.hang(inside * hills, (62, 96, 84))

    def pendant(self, x: int, y: int) -> "Room":
        self.paint(box(x - 0.8, 0, x + 0.8, y), IRON).paint(oval(x, y + 6, 3, 3), (255, 248, 220))
        self.paint(oval(x, y + 6, 8, 7) * rows(0, y + 6), IRON)
        return self

    def stand(self, left: int, right: int, top: int, colour: Colour) -> "Room":
        """A table."""
        legs = box(left + 2, top, left + 5, SIZE) + box(right - 5, top, right - 2, SIZE)
        self.paint(legs, DARK_WOOD).paint(box(left, top, right, top + 4), colour)
        return self

    def heap(self, left: int, right: int, y: int, colours: Sequence[Colour], across: float,
             down: float) -> "Room":
        for row in range(2):
            for x in np.arange(left + across * (1 + row), right - across * (0.9 + row), 2 * across):
                middle = y - down * (1 + 1.6 * row)
                mask = oval(x, middle, across + 0.3, down + 0.3)
                self.paint(mask, self.pick(colours)).shade(-0.25 * mask * ramp(Y, middle, y + 2))
        return self

    def plant(self, x: int, foot: int, size: float, petals: Colour | None = None) -> "Room":
        for _ in range(14):
            dx, dy = self.dice.uniform(-0.6, 0.6) * size, self.dice.uniform(0.7, 2.2) * size
            self.paint(oval(x + dx, foot - dy, size / 4, size / 2.4), self.pick(LEAVES))
        for _ in range(9 if petals else 0):
            dx, dy = self.dice.uniform(-0.7, 0.7) * size, self.dice.uniform(1.4, 2.4) * size
            self.paint(oval(x + dx, foot - dy, 2, 2), petals or LINEN)
        half, rim = size / 2, foot - size * 0.8
        self.paint(polygon([(x - half, rim), (x + half, rim), (x + half * 0.7, foot),
                            (x - half * 0.7, foot)]), CLAY)
        return self

    def sofa(self, left: int, right: int, colour: Colour) -> "Room":
        feet = lines(X, right - left - 9, 3, left + 3)
        self.paint(box(left + 3, 120, right - 3, SIZE) * feet, IRON)
        self.paint(box(left + 3, 94, right - 3, 110), colour)
        self.paint(box(left, 102, right, 122), colour)
        self.shade(-0.22 * box(left + 6, 102, right - 6, 110))
        self.shade(0.12 * box(left + 6, 110, right - 6, 113))
        return self


def grocery_room() -> Tile:
    room = Room("grocery", (232, 228, 214))
    room.shelves(0, SIZE, (50, 66, 82, 98, 114), GOODS, (4, 8), 1, 3)
    room.stand(8, 76, 104, WOOD)
    for left, fruit in (10, GOODS[0]), (32, GOODS[5]), (54, (120, 170, 60)):
        room.heap(left, left + 20, 96, [fruit], 2.5, 2.5).paint(box(left, 95, left + 20, 104), WOOD)
    return room


def bookshop_room() -> Tile:
    room = Room("bookshop", (204, 190, 160))
    for left in 2, 66:
        room.shelves(left, left + 60, (36, 53, 70, 87, 104, 121), SPINES, (2, 5), 0)
    room.stand(30, 90, 100, WOOD)
    for left in 34, 48, 62, 76:
        room.paint(box(left, 85, left + 10, 100), room.pick(GOODS))
        room.paint(box(left + 2, 88, left + 8, 91), LINEN)
    return room


def cafe_room() -> Tile:
    room = Room("cafe", (214, 178, 136)).hang(rows(86, 123), (62, 88, 80))
    room.shade(-0.2 * rows(86, 123) * lines(X, 16))
    room.hang(rows(84, 87), WOOD)
    room.hang(box(8, 36, 50, 74), WOOD).hang(box(10, 38, 48, 72), (44, 48, 46))
    for y in range(43, 70, 6):
        room.hang(box(14, y, room.dice.randint(26, 38), y + 1.5) + box(41, y, 45, y + 1.5), LINEN)
    room.shelves(76, 122, (56, 72), [LINEN, LEAVES[0], CLAY], (3, 6), 2).pendant(63, 38)
    room.paint(box(61.5, 98, 64.5, SIZE) + box(54, 126, 72, SIZE), IRON)
    room.paint(box(44, 95, 82, 99), WOOD)
    room.paint(box(52, 90, 57, 95) + box(69, 90, 74, 95), LINEN)
    for back, front in (24, 40), (99, 83):
        legs = box(back, 88, back + 3, SIZE) + box(front, 108, front + 3, SIZE)
        room.paint(legs, DARK_WOOD)
        room.paint(box(min(back, front), 106, max(back, front) + 3, 110), GOODS[0])
    return room


def boutique_room() -> Tile:
    room = Room("boutique", (238, 232, 226)).shelves(6, 122, (30, 42), CLOTHS, (10, 14), 5)
    room.hang(rows(56, 58), IRON)
    for x in range(3, SIZE - 4, 5):
        room.hang(box(x, 60, x + 4, room.dice.randint(88, 108)), room.pick(CLOTHS))
    for x, hem, flare, cloth in (34, 106, 13, GOODS[0]), (92, 92, 8, CLOTHS[4]):
        room.paint(box(x - 1, 60, x + 1, SIZE) + box(x - 8, 125, x + 8, SIZE), IRON)
        room.paint(oval(x, 56, 4.2, 5.5), LINEN)
        room.paint(polygon([(x - 9, 63), (x + 9, 63), (x + 5, 81), (x - 5, 81)]), cloth)
        room.paint(polygon([(x - 5, 80), (x + 5, 80), (x + flare, hem), (x - flare, hem)]), cloth)
    return room


def bakery_room() -> Tile:
    room = Room("bakery", (240, 232, 214))
    room.shade(-0.1 * np.maximum(lines(X, 8), lines(Y, 8)))
    room.hang(box(6, 36, 122, 90), DARK_WOOD)
    for y in 52, 70, 88:
        for x in range(16, 118, 16):
            room.hang(oval(x, y - 1, 7, room.dice.uniform(6, 10)) * rows(0, y), room.pick(CRUSTS))
        room.hang(box(6, y, 122, y + 2), WOOD)
    room.paint(box(20, 102, 108, SIZE), (96, 136, 140)).paint(box(18, 99, 110, 103), LINEN)
    room.shade(-0.2 * box(20, 103, 108, SIZE) * lines(X, 8))
    room.heap(22, 62, 99, CRUSTS, 5, 3)
    room.paint(box(72, 88, 90, 99), (238, 170, 180)).paint(box(72, 92, 90, 94), LINEN)
    return room.paint(box(95, 91, 106, 99), DARK_WOOD)


def florist_room() -> Tile:
    room = Room("florist", (206, 218, 196))
    for y in 46, 76:
        for x in range(11, SIZE, 21):
            room.plant(x, y, 9, room.pick(PETALS))
        room.hang(rows(y, y + 2), WOOD)
    room.glass = ALL.copy()
    room.stand(6, 70, 108, WOOD)
    for x, petals in zip((17, 38, 59), PETALS):
        room.plant(x, 108, 11, petals)
    return room.plant(98, SIZE, 19)


def lobby_room() -> Tile:
    room = Room("lobby", (214, 206, 192)).hang(box(0, 0, 64, 123), (150, 108, 70))
    room.shade(-0.3 * box(0, 0, 64, 123) * lines(X, 4) - 0.1 * box(64, 0, SIZE, 123) * lines(Y, 32))
    room.frame(76, 44, 116, 76, (224, 160, 96))
    return room.plant(30, SIZE, 17).pendant(96, 14)


def home_room() -> Tile:
    room = Room("home", (226, 218, 202)).frame(20, 50, 54, 74, (150, 186, 208))
    room.shelves(90, 124, (58, 74, 90, 106, 122), SPINES, (2, 5), 0).sofa(8, 66, (96, 116, 132))
    room.paint(box(76, 72, 78, SIZE), IRON)
    return room.paint(polygon([(72, 60), (82, 60), (86, 73), (68, 73)]), (255, 236, 190))


TEXTURES = {make.__name__: make for make in (
    grocery_room, bookshop_room, cafe_room, boutique_room, bakery_room, florist_room, lobby_room,
    home_room)}
