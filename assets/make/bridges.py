"""What bridges are built of."""

from canvas import SIZE, Tile, X, Y, lines


def bridge_stone() -> Tile:
    tile = Tile("bridge_stone", (168, 156, 136)).grain((0.6, 0.03), (2.5, 0.02))
    return tile.courses(32, 16, 0.08, -0.28).levelled(16)


def painted_steel() -> Tile:
    """White, to take any paint."""
    tile = Tile("painted_steel", (236, 236, 236)).grain((3, 0.008))
    return tile.shade(-0.1 * lines(X, SIZE, 1.5) - 0.1 * lines(Y, SIZE, 1.5))


TEXTURES = {"bridge_stone": bridge_stone, "painted_steel": painted_steel}
