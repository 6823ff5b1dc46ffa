#!/usr/bin/python3
"""A Sprawl client with no libsprawl, after docs/protocol.md and docs/chunk-format.md.

    fetch_chunks.py HOST:PORT LEVEL/X/Z...

prints each chunk as a line of JSON. It needs the zstandard and xxhash modules.
"""
import json
import socket
import struct
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import xxhash
import zstandard

GREETING = b"SPRAWL\x02\x00"
REQUEST, WELCOME, CHUNK, GOODBYE = 0x01, 0x81, 0x82, 0x85
LEAST_WINDOW = 128
KEY = struct.Struct("<Bii")
# The axes along which the width and the height of each group's quads run.
GROUPS = {"+X": "ZY", "-X": "ZY", "+Y": "XZ", "-Y": "XZ", "+Z": "XY", "-Z": "XY", "water": "XZ"}
WALLS = {"+X": "ZY", "-X": "ZY", "+Z": "YX", "-Z": "YX"}  # the same, for length and breadth
STRIDES = {"X": 1, "Y": 64, "Z": 64 ** 2}
SLAB = 64 ** 3
PLAIN, TRACED = 1, 2
# A star marks a field that is sent as a step from the record before.
BUILDING = ("*x *z *y radius yaw spotlight_yaw *lot_half_x *lot_half_z spotlight_colour facade "
            "roof sides tiers")
PROP = "*x *z *y model yaw *scale paint"
LAWN = "x z *y width depth"

Record = dict[str, Any]


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size:self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def count(self) -> int:
        byte = self.byte()
        return byte if byte < 128 else byte - 128 | self.count() << 7

    def number(self) -> int:
        count = self.count()
        return -(count + 1) // 2 if count % 2 else count // 2


def read_list(reader: Reader, fields: str, length: int) -> list[Record]:
    records: list[Record] = [{} for _ in range(length)]
    for field in fields.split():
        value = 0
        for record in records:
            value = value + reader.number() if field[0] == "*" else reader.count()
            record[field.lstrip("*")] = value
    return records


def read_outline(reader: Reader, building: Record) -> None:
    sides = building["sides"]
    angles = [reader.number() + 360 // sides for _ in range(sides - 1)]
    building["angles"] = angles + [360 - sum(angles)]
    building["tiers"] = [{"storeys": reader.count(), "scale": 255 - reader.count()}
                         for _ in range(building["tiers"])]


def read_lattice(reader: Reader, side: int) -> list[list[int]]:
    rows = [[0] * (side + 1) for _ in range(side + 1)]
    for before, row in zip(rows, rows[1:]):
        for x in range(side):
            row[x + 1] = reader.number() + row[x] + before[x + 1] - before[x]
    return [row[1:] for row in rows[1:]]


def read_grid(reader: Reader) -> Record:
    shift = reader.count()
    heights = [[(value << shift) / 8 for value in row] for row in read_lattice(reader, 65)]
    kinds = [list(reader.take(3)) for _ in range(reader.count())]
    cells = [[kinds[reader.count()] for _ in range(64)] for _ in range(64)]
    return {"heights": heights, "cells": cells}


def read_group(axes: str, length: int, places: Reader, shapes: Reader, blocks: Reader,
               overflow: Reader) -> Iterator[Record]:
    row_y = row_z = first_y = 0
    last_x, last_block = [0] * 64, [0] * 64
    for _ in range(length):
        place, shape = places.byte(), shapes.byte()
        rise, kind = (place >> 6, 0) if place < 192 else divmod(overflow.number(), 4)
        if kind == 0:
            row_y += rise
        else:
            row_y = first_y = first_y + rise
            row_z = row_z + 1 if kind == 1 else overflow.count()

        width, height = (shape & 7) + 1, (shape >> 3 & 15) + 1
        width += overflow.count() if width == 8 else 0
        height += overflow.count() if height == 16 else 0
        slot = row_y & 63
        last_x[slot] = (last_x[slot] + place) & 63
        if shape >= 128:
            last_block[slot] = blocks.byte()

        size = {"X": 1, "Y": 1, "Z": 1, axes[0]: width, axes[1]: height}
        yield {"cell": [last_x[slot], row_y - size["Y"] + 1, row_z - size["Z"] + 1],
               "size": list(size.values()), "block": last_block[slot]}


def read_quads(reader: Reader, lengths: list[int]) -> dict[str, list[Record]]:
    places, shapes = reader.take(sum(lengths)), reader.take(sum(lengths))
    blocks = reader.take(sum(shape >= 128 for shape in shapes))
    planes = Reader(places), Reader(shapes), Reader(blocks), reader
    return {group: list(read_group(axes, length, *planes))
            for (group, axes), length in zip(GROUPS.items(), lengths)}


def solid_cells(quads: dict[str, list[Record]], bottom: int, slabs: int) -> set[int]:
    layers = [layer // 64 * SLAB + layer % 64 * STRIDES["Y"] for layer in range(64 * slabs)]
    solid: set[int] = set()
    for group in "+Y", "-Y":
        for quad in quads[group]:
            (x, y, z), (width, _, depth) = quad["cell"], quad["size"]
            under = layers[:max(y + (group == "+Y") - bottom, 0)]
            solid ^= {layer + (z + j) * STRIDES["Z"] + x + i
                      for layer in under for j in range(depth) for i in range(width)}
    return solid


def room(cell: int, stride: int) -> int:
    return cell // stride % 64 + 1


def open_run(faces: set[int], cell: int, stride: int) -> int:
    most = room(cell, stride)
    return next((i for i in range(most) if cell - i * stride not in faces), most)


def trace_group(group: str, count: int, solid: set[int], bottom: int, slabs: int, blocks: Reader,
                surprises: Reader) -> Iterator[Record]:
    along, across = (STRIDES[axis] for axis in WALLS[group])
    outwards, edge = (STRIDES[group[1]], 64) if group[0] == "+" else (-STRIDES[group[1]], 1)
    faces = {cell for cell in solid
             if room(cell, abs(outwards)) != edge and cell + outwards not in solid}
    backwards = iter(sorted(faces, reverse=True))
    corner, last_block, as_expected = slabs * SLAB, [0] * 64, surprises.count()
    for _ in range(count):
        step = 0 if as_expected else surprises.count()
        corner = corner - step if step else next(
            cell for cell in backwards if cell < corner and cell in faces)
        if as_expected:
            length, breadth, as_expected = open_run(faces, corner, along), 1, as_expected - 1
            while (breadth < room(corner, across)
                   and open_run(faces, corner - breadth * across, along) == length):
                breadth += 1
        else:
            length, breadth, as_expected = surprises.count(), surprises.count(), surprises.count()
        faces -= {corner - i * along - j * across for i in range(length) for j in range(breadth)}

        x, layer, z = (corner // stride % 64 for stride in STRIDES.values())
        last_block[layer] = blocks.byte() or last_block[layer]
        size = {"X": 1, "Y": 1, "Z": 1, **dict(zip(WALLS[group], (length, breadth)))}
        greatest = x, bottom + corner // SLAB * 64 + layer, z
        yield {"cell": [end - side + 1 for end, side in zip(greatest, size.values())],
               "size": list(size.values()), "block": last_block[layer]}


def read_traced_quads(reader: Reader, lengths: list[int]) -> dict[str, list[Record]]:
    counts = dict(zip(GROUPS, lengths))
    quads = read_quads(reader, [0 if group in WALLS else counts[group] for group in GROUPS])
    bottom, slabs = reader.number(), reader.count()
    blocks = Reader(reader.take(sum(counts[group] for group in WALLS)))
    solid = solid_cells(quads, bottom, slabs)
    for group in WALLS:
        quads[group] = list(
            trace_group(group, counts[group], solid, bottom, slabs, blocks, reader))[::-1]
    return quads


def decode(frame: bytes) -> Record:
    reader = Reader(zstandard.ZstdDecompressor().decompress(frame))
    chunk_format = reader.count()
    if chunk_format not in (PLAIN, TRACED):
        raise ValueError("unknown chunk format")
    chunk: Record = {"format": chunk_format,
                     "key": [reader.count(), reader.number(), reader.number()],
                     "bounds": [[reader.number(), reader.number()] for _ in "XYZ"]}
    has_grid = reader.count()
    *quad_counts, buildings, props, lawns = [reader.count() for _ in range(len(GROUPS) + 3)]
    chunk["buildings"] = read_list(reader, BUILDING, buildings)
    chunk["props"] = read_list(reader, PROP, props)
    chunk["lawns"] = read_list(reader, LAWN, lawns)
    for building in chunk["buildings"]:
        read_outline(reader, building)
    chunk["climate"] = read_lattice(reader, 17)
    chunk["grid"] = read_grid(reader) if has_grid else None
    read_all_quads = read_quads if chunk_format == PLAIN else read_traced_quads
    chunk["quads"] = read_all_quads(reader, quad_counts)
    if reader.at != len(reader.data):
        raise ValueError("the chunk is cut short, or runs on")
    return chunk


def header(kind: int, size: int) -> bytes:
    a, b, c, d = struct.pack("<I", size << 8 | kind)
    return bytes([a, b, c, d, a ^ b ^ c ^ d])


def message(kind: int, body: bytes) -> bytes:
    data = header(kind, len(body)) + body
    return data + struct.pack("<I", xxhash.xxh3_64_intdigest(data) & 0xffffffff)


def receive(stream: BinaryIO) -> tuple[int, bytes]:
    start = stream.read(5)
    kind, size = int.from_bytes(start[:1], "little"), int.from_bytes(start[1:4], "little")
    rest = stream.read(size + 4) if start == header(kind, size) else b""
    if start + rest != message(kind, rest[:size]):
        raise ConnectionError("a message is damaged or cut short")
    return kind, rest[:size]


def fetch(host: str, port: int, keys: list[tuple[int, ...]]) -> Iterator[Record]:
    """Yields the chunks in the order of their arrival."""
    requests = [message(REQUEST, KEY.pack(*key)) for key in keys]
    with socket.create_connection((host, port)) as server, server.makefile("rb") as stream:
        server.sendall(GREETING + b"".join(requests[:LEAST_WINDOW]))
        if stream.read(len(GREETING)) != GREETING:
            raise ConnectionError("not a Sprawl server of protocol version 2")
        answered, world = 0, 0
        while answered < len(keys):
            kind, body = receive(stream)
            if kind == GOODBYE:
                raise ConnectionError(body[1:].decode())
            if kind == WELCOME:
                world, = struct.unpack_from("<Q", body)
            if kind == CHUNK:
                if LEAST_WINDOW + answered < len(keys):
                    server.sendall(requests[LEAST_WINDOW + answered])
                answered += 1
                yield {"world": f"{world:016x}", **decode(body[KEY.size:])}


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    name, number = sys.argv[1].rsplit(":", 1)
    for arrival in fetch(name, int(number), [tuple(map(int, k.split("/"))) for k in sys.argv[2:]]):
        print(json.dumps(arrival))
