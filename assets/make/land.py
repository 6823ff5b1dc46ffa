"""Natural blocks. A tile is 4 m wide, so a block is 32 pixels."""

from collections.abc import Sequence

import numpy as np

from canvas import SIZE, Colour, Field, Tile, X, Y, lines, moved, ramp

BLOCK = SIZE // 4
SUNNY = (1.2, 1, 0.5)  # plants lighten towards yellow and darken towards blue


def block_tones(tile: Tile) -> Field:
    """From -1 to 1 for each block. Each row and column has every tone, so none is a stripe."""
    tones = np.array([[0, 1, 2, 3], [1, 3, 0, 2], [2, 0, 3, 1], [3, 2, 1, 0]]) / 1.5 - 1
    shuffled = tones[tile.dice.permutation(4)][:, tile.dice.permutation(4)]
    return np.array(np.kron(shuffled, np.ones((BLOCK, BLOCK))))


def blocky(tile: Tile, edge: float = 0.05) -> Tile:
    """An even tone overall, with just enough of a seam to show the metre."""
    tile.levelled().shade(0.018 * block_tones(tile))
    seams = np.maximum(lines(X, BLOCK, 2, -1), lines(Y, BLOCK, 2, -1))
    return tile.shade(-edge * seams * ramp(tile.noise(2), -1.5, 1))


def turf(name: str, blades: Sequence[Colour]) -> Tile:
    tile = Tile(name, blades[0]).strew(3000, blades, 2.6, 0.8, shadow=0.1)
    return tile.shade(tile.noise(3) * 0.025, SUNNY)


def grass() -> Tile:
    return blocky(turf("grass", [(84, 110, 56), (93, 121, 60), (103, 129, 66), (87, 117, 62)]))


def meadow() -> Tile:
    tile = turf("meadow", [(100, 120, 60), (111, 131, 66), (123, 137, 74), (102, 126, 64)])
    return blocky(tile.strew(70, [(224, 222, 196), (220, 196, 84), (170, 156, 196)], 1.1, 1.1))


def heath() -> Tile:
    tile = turf("heath", [(100, 104, 62), (114, 114, 70), (122, 114, 74), (94, 106, 62)])
    tile.strew(240, [(122, 98, 104), (112, 96, 92)], 2, 1.3)
    return blocky(tile.strew(24, [(136, 134, 124)], 2.4, 1.7))


def lawn() -> Tile:
    return turf("lawn", [(80, 108, 56), (86, 116, 58), (95, 123, 65)]).levelled()


def forest_floor() -> Tile:
    tile = turf("forest floor", [(68, 88, 48), (75, 97, 51), (84, 101, 55)])
    return blocky(tile.strew(260, [(104, 88, 52), (88, 74, 46), (112, 108, 56)], 2.2, 1.2))


def dirt() -> Tile:
    tile = Tile("dirt", (116, 90, 66)).grain((0.6, 0.035), (2, 0.035))
    tile.relief(tile.noise(1.5), 0.04)
    return blocky(tile.strew(90, [(134, 112, 90), (98, 76, 58), (128, 118, 106)], 2, 1.4))


def sand(name: str, colour: Colour, ripples: float) -> Tile:
    tile = Tile(name, colour).grain((0.5, 0.024), (3, 0.01))
    waves = np.sin((Y + X / 8 + tile.noise(7) * 2.2) * 2 * np.pi / 16)
    tile.relief(waves, ripples).strew(30, [colour, (150, 138, 118)], 1.3, 1, shadow=0.25)
    return blocky(tile, 0.04)


def sandstone(name: str, colour: Colour) -> Tile:
    tile = Tile(name, colour).grain((0.6, 0.02))
    beds = tile.noise(16, 1.8)
    return blocky(tile.shade(beds * 0.035, (0.8, 1.1, 1.4)).relief(ramp(beds, 0, 0.4), 0.06))


def gravel(name: str, pebbles: Sequence[Colour], size: float) -> Tile:
    count = int(9000 / size**2)
    return Tile(name, pebbles[0]).strew(count, pebbles, size * 1.3, size).levelled()


def rock(name: str, colour: Colour) -> Tile:
    tile = Tile(name, colour).grain((0.6, 0.022), (1.6, 0.018))
    tone, crack = tile.stones(60, 1.7)
    broken = ramp(tile.noise(5), -0.8, 0.8)
    tile.shade(tone * 0.06).relief(ramp(crack, 0, 3), 0.09)
    tile.shade(-0.16 * ramp(crack, 1.1, 0) * broken).shade(tile.noise(4) * 0.012, (1, 0.3, -0.8))
    return blocky(tile, 0.07)


def snow() -> Tile:
    tile = Tile("snow", (224, 230, 238)).grain((0.5, 0.006))
    return blocky(tile.shade(tile.noise(5, 2.5) * 0.01, (1.3, 1, 0.4)), 0.02)


def bark() -> Tile:
    tile = Tile("bark", (92, 76, 58)).grain((0.6, 0.04))
    ridges = tile.noise(1.1, 7)
    return tile.shade(ridges * 0.06).shade(-0.25 * ramp(ridges, -0.7, -1.5)).levelled()


def birch_bark() -> Tile:
    tile = Tile("birch bark", (206, 202, 190))
    tile.shade(tile.noise(4, 0.7) * 0.03)
    return tile.paint(ramp(tile.noise(3.5, 1), 1.3, 1.8), (62, 58, 54)).levelled()


def foliage(name: str, colour: Colour, length: float = 3.2, width: float = 1.9) -> Tile:
    """Layers of leaves, the deeper ones darker."""
    red, green, blue = colour
    tile = Tile(name, (red * 0.55, green * 0.6, blue * 0.7))
    for count, light in (700, 0.78), (600, 0.98), (260, 1.16):
        leaf = (red * light**1.2, green * light, blue * light**0.6)
        tile.strew(int(count * 6 / length / width), [leaf], length, width)
    return tile.levelled()


def leaf_blocks(leaves: Tile) -> Tile:
    """Sprays with dark gaps between them, in blocks that differ, or a crown would be a hedge."""
    sprays = leaves.noise(3.2)
    leaves.shade(0.07 * sprays - 0.3 * ramp(sprays, -0.9, -1.7), SUNNY)
    leaves.relief(ramp(sprays, -1, 1), 0.25).levelled(14)
    return leaves.shade(0.09 * block_tones(leaves), SUNNY)


def cactus() -> Tile:
    tile = Tile("cactus", (78, 118, 70)).grain((1, 0.025))
    tile.shade(np.cos(X * 2 * np.pi / 8) * 0.13)
    spines = lines(X, 8, 1) * lines(Y + X // 8 * 4, 8, 1)
    return tile.paint(spines + moved(spines, -1, 0) / 2, (206, 200, 150))


def water() -> Tile:
    tile = Tile("water", (40, 94, 124))
    return tile.shade(tile.noise(6, 3) * 0.02)


def tiles() -> list[Tile]:
    """From MATERIAL_AIR to MATERIAL_CACTUS."""
    return [
        Tile("air", (0, 0, 0)),
        water(),
        grass(),
        meadow(),
        heath(),
        forest_floor(),
        dirt(),
        sand("sand", (176, 160, 126), 0.022),
        sand("desert sand", (184, 150, 106), 0.045),
        sandstone("sandstone", (166, 116, 84)),
        sandstone("pale sandstone", (190, 160, 124)),
        blocky(gravel("gravel", [(126, 121, 113), (146, 140, 130), (134, 124, 110)], 2)),
        rock("rock", (126, 123, 113)),
        rock("dark rock", (92, 92, 88)),
        snow(),
        bark(),
        birch_bark(),
        leaf_blocks(foliage("oak", (78, 110, 54))),
        leaf_blocks(foliage("birch", (108, 132, 64), 2.5, 1.6)),
        leaf_blocks(foliage("pine", (56, 86, 60), 4.5, 0.9)),
        leaf_blocks(foliage("autumn", (162, 118, 60))),
        cactus(),
    ]
