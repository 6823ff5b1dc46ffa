"""The water of a park's pond."""

from canvas import Tile


def pond_water() -> Tile:
    tile = Tile("pond", (40, 82, 98)).grain((6, 0.05), (2, 0.03))
    tile.strew(90, [(66, 112, 130), (54, 100, 118)], 7, 0.6, 0.02)
    return tile.strew(5, [(84, 132, 66), (98, 146, 72)], 5, 4.6, shadow=0.15)


TEXTURES = {"pond_water": pond_water}
