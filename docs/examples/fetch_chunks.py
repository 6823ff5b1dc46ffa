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
from functools import reduce
from itertools import accumulate, product
from operator import and_, xor
from typing import Any, BinaryIO

import xxhash
import zstandard

GREETING = b"SPRAWL\x02\x00"
REQUEST, WELCOME, CHUNK, GOODBYE = 0x01, 0x81, 0x82, 0x85
LEAST_WINDOW = 128
KEY = struct.Struct("<Bii")
FORMAT = 3
ALL_SOLID = 2 ** 64 - 1
# A star marks a field that is sent as a step from the record before.
BUILDING = "*x *z *y *yaw *width *depth spotlight_yaw spotlight_colour"
BUILDING_GROUPS = [
    "wall storey bay ground_floor stoop pitch eaves window shopfront door masonry wall_repeat "
    "modelled_storeys window_width window_sill window_head panes_across panes_up trim trim_paint "
    "masonry_paint",
    "wall_paint", "roofing roof_paint", "roof features", "*notch_x *notch_z",
    "plinth street_walls party_walls corners tiers"]
MOST_REMEMBERED = 127
PROP = "*x *z *y model yaw scale paint yaw_fraction *pitch *roll"
LAWN = "x z *y width depth"
SECTION_CORNER = "across up material repeat mapping flags"
POST_ROW = "across bottom top width length spacing material flags"
RIBBON = "section stations ends layer paint"
STATION = "bank spread drop"
PAD = "material heading depth layer flags paint side_material repeat mapping corners"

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


def read_buildings(reader: Reader, length: int) -> list[Record]:
    buildings = read_list(reader, BUILDING, length)
    for fields in BUILDING_GROUPS:
        remembered: list[Record] = []
        for building in buildings:
            place = reader.count()
            group = remembered[place - 1] if place else read_list(reader, fields, 1)[0]
            if not place and len(remembered) < MOST_REMEMBERED:
                remembered.append(group)
            building |= group

    for building in buildings:
        building["tiers"] = [{"storeys": reader.count(), "scale": reader.count() if tier else 255}
                             for tier in range(building["tiers"])]
        corners = [[0, 0]]
        for _ in range(building["corners"]):
            corners.append([before + reader.number() for before in corners[-1]])
        building["corners"] = corners[1:]
    return buildings


def read_lattice(reader: Reader, side: int) -> list[list[int]]:
    shift = reader.count()
    rows = [[0] * (side + 1) for _ in range(side + 1)]
    for before, row in zip(rows, rows[1:]):
        for x in range(side):
            a, b, c = row[x], before[x + 1], before[x]
            row[x + 1] = reader.number() + sorted([a, b, a + b - c])[1]
    return [[point << shift for point in row[1:]] for row in rows[1:]]


def read_grid(reader: Reader) -> Record:
    heights = [[value / 8 for value in row] for row in read_lattice(reader, 65)]
    kinds = [[reader.count(), reader.count(), reader.count()] for _ in range(reader.count())]
    places = accumulate((reader.count() for _ in range(64 * 64)), lambda last, sent: sent or last)
    cells = [[kinds[(next(places) or 1) - 1] for _ in range(64)] for _ in range(64)]
    return {"heights": heights, "cells": cells}


def read_changes(reader: Reader, fields: str, before: list[Record]) -> Record:
    record = dict(before[-1]) if before else dict.fromkeys(fields.split(), 0)
    for bit in bits(reader.count()):
        record[fields.split()[bit]] += reader.number()
    return record


def read_run(reader: Reader, fields: str, length: int) -> list[Record]:
    records: list[Record] = []
    for _ in range(length):
        records.append(read_changes(reader, fields, records))
    return records


def read_section(reader: Reader) -> Record:
    corners, rows, capped = reader.count(), reader.count(), reader.count()
    return {"capped": capped, "corners": read_run(reader, SECTION_CORNER, corners),
            "rows": read_run(reader, POST_ROW, rows)}


def read_places(reader: Reader, axis: str, ribbons: list[Record], pads: list[Record]) -> None:
    start, shift = 0, reader.count()
    for thing in ribbons + pads:
        points, known = thing.get("stations") or thing["corners"], [start]
        for i, point in enumerate(points):
            guess = known[-1]
            if "stations" in thing and i >= 2:
                guess += known[-1] - known[-2]
            if "corners" in thing and i == 3 and len(points) == 4:
                guess -= known[2] - known[1]
            elif i and (like := thing.get("like")):
                guess += like[i][axis] - like[i - 1][axis]
            point[axis] = guess + (reader.number() << shift)
            known.append(point[axis])
        start = known[1]


def read_works(reader: Reader) -> Record:
    counts = [reader.count() for _ in range(3)]
    sections = [read_section(reader) for _ in range(counts[0])]
    ribbons = read_run(reader, RIBBON, counts[1])
    stations = iter(read_run(reader, STATION, sum(ribbon["stations"] for ribbon in ribbons)))
    for ribbon in ribbons:
        ribbon["stations"] = [next(stations) for _ in range(ribbon["stations"])]
        ribbon["along"] = reader.count()

    pads: list[Record] = []
    backs = []
    for _ in range(counts[2]):
        backs.append(back := reader.count())
        pads.append(dict(pads[-back]) if back else read_changes(reader, PAD, pads))
    for i, (pad, back) in enumerate(zip(pads, backs)):
        pad["corners"] = [{} for _ in range(pad["corners"])]
        pad["like"] = pads[i - back]["corners"] if back else None

    heading, shift = 0, reader.count()
    for ribbon in ribbons:
        for station in ribbon["stations"]:
            station["heading"] = heading = (heading + (reader.number() << shift)) % 2 ** 16
    for axis in "yxz":
        read_places(reader, axis, ribbons, pads)
    return {"sections": sections, "ribbons": ribbons, "pads": pads}


class Planes:
    def __init__(self, reader: Reader) -> None:
        sizes = [reader.count() for _ in range(4)]
        self.spans, self.flags, self.bytes, self.runs = (Reader(reader.take(n)) for n in sizes)

    def changes(self, length: int) -> list[int]:
        masks, first = [0] * length, self.spans.count()
        for i in range(first, first + self.spans.count()):
            masks[i] = sum(self.bytes.byte() << 8 * place for place in bits(self.flags.byte()))
        return masks

    def chain(self, length: int, start: int) -> list[int]:
        return list(accumulate(self.changes(length), xor, initial=start))[1:]


def bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def read_slab(planes: Planes) -> Iterator[Record]:
    """Yields the exposed cells."""
    bottom = planes.spans.number()
    slices = [planes.chain(66, ALL_SOLID)]
    for _ in range(65):
        slices.append(list(map(xor, slices[-1], planes.changes(66))))
    shell_low, shell_high = planes.chain(64, ALL_SOLID), planes.chain(64, ALL_SOLID)

    left = 0
    for z, y in product(range(64), range(64)):
        before, here, after = slices[z:z + 3]
        row = here[y + 1]
        beside = {"+X": row >> 1 | (shell_high[z] >> y & 1) << 63,
                  "-X": row << 1 | shell_low[z] >> y & 1,
                  "+Y": here[y + 2], "-Y": here[y], "+Z": after[y + 1], "-Z": before[y + 1]}
        for x in bits(row & ~reduce(and_, beside.values())):
            if not left:
                left, block = planes.runs.count() + 1, planes.runs.count()
            left -= 1
            yield {"cell": [x, bottom + y, z], "block": block,
                   "faces": [face for face, solid in beside.items() if not solid >> x & 1]}


def read_surface(reader: Reader) -> Record:
    slabs, has_water, planes = reader.count(), reader.count(), Planes(reader)
    voxels = [voxel for _ in range(slabs) for voxel in read_slab(planes)]
    wet = planes.chain(64, 0) if has_water else []
    return {"voxels": voxels, "water": [[x, z] for z, row in enumerate(wet) for x in bits(row)]}


def decode(wire: bytes) -> Record:
    if wire[0] != FORMAT:
        raise ValueError("unknown chunk format")
    if struct.pack("<I", xxhash.xxh32_intdigest(wire[:-4])) != wire[-4:]:
        raise ValueError("the chunk is damaged")

    reader = Reader(zstandard.ZstdDecompressor().decompress(wire[1:-4]))
    chunk: Record = {"hash": xxhash.xxh3_64_hexdigest(reader.data),
                     "key": [reader.count(), reader.number(), reader.number()],
                     "bounds": [[reader.number(), reader.number()] for _ in "XYZ"]}
    has_grid, buildings, props, lawns = [reader.count() for _ in range(4)]
    chunk["buildings"] = read_buildings(reader, buildings)
    chunk["props"] = read_list(reader, PROP, props)
    chunk["lawns"] = read_list(reader, LAWN, lawns)
    chunk["climate"] = read_lattice(reader, 17)
    chunk["grid"] = read_grid(reader) if has_grid else None
    return chunk | read_works(reader) | read_surface(reader)  # only extensions are left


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
