"""libsprawl as it is installed, and a client that knows only the specification."""
import json
import math
import re
import shlex
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from harness import BUILD, PATIENCE, ROOT, Server, environment

EXAMPLES = ROOT / "docs/examples"
VARIANT = "" if BUILD == ROOT / "build" else BUILD.name
SANITIZE = ["-fsanitize=address,undefined"] if VARIANT == "asan" else []
WATER = 1


def output(*command, env=None):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=PATIENCE,
                          env=environment(**(env or {}))).stdout


def make(*arguments):
    output("make", "-s", "-C", ROOT, f"VARIANT={VARIANT}", *arguments, env={"MAKEFLAGS": ""})


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a prefix")
    make("install-library", f"PREFIX={folder}")
    return folder


@pytest.fixture(scope="module")
def server():
    with Server("--seed", "library") as running:
        yield running


def test_uninstall_removes_all_that_install_put(tmp_path):
    stage = tmp_path / "a stage"
    make("install", f"DESTDIR={stage}", "PREFIX=/opt/x")
    assert "sprawl" in output(stage / "opt/x/bin/sprawl", "--version")
    assert "prefix=/opt/x\n" in (stage / "opt/x/lib/pkgconfig/sprawl.pc").read_text()
    needed = output("objdump", "-p", stage / "opt/x/bin/sprawl-server",
                    stage / "opt/x/lib/libsprawl.so")
    assert "libuv" in needed and not re.search("lib(E?GL|glfw|X11)", needed)
    make("uninstall", f"DESTDIR={stage}", "PREFIX=/opt/x")
    assert [path for path in stage.rglob("*") if not path.is_dir()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("target, name", [("install-client", "sprawl"),
                                          ("install-library", "libsprawl-dev")])
def test_every_link_of_an_installed_manual_leads_somewhere(tmp_path, target, name):
    make(target, f"DESTDIR={tmp_path}", "PREFIX=/usr")  # as for the package of that name
    manual, = (tmp_path / "usr/share/doc").iterdir()
    assert manual.name == name and (manual / "docs/examples/survey.c").is_file()
    links = [(page, path, anchor) for page in manual.rglob("*.md")
             for path, anchor in re.findall(r"]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text())]
    assert len(links) > 50
    for page, path, anchor in links:
        linked = page.parent / (path or page.name)
        assert linked.exists() and (not anchor or anchor in anchors(linked)), (page, path, anchor)


@pytest.mark.parametrize("library, table", [("libsprawl.so", "-D"), ("libsprawl.a", "-g")])
def test_only_the_headers_names_are_exported(prefix, library, table):
    declared = re.findall(r"\b(sprawl_\w+)\(", (prefix / "include/sprawl.h").read_text())
    exported = output("nm", table, "--defined-only", "-j", prefix / "lib" / library).split()
    assert sorted(exported) == sorted(declared)


@pytest.mark.parametrize("_", ["any", pytest.param("plain build", marks=pytest.mark.full)])
def test_it_has_no_global_state_and_cannot_print_or_exit(prefix, _):
    symbols = output("objdump", "-t", prefix / "lib/libsprawl.a")
    variables = re.findall(r" O \.(?:t?bss|t?data|data\.rel|data\.rel\.local)\s.* (\S+)$", symbols,
                           re.MULTILINE)
    assert [name for name in variables if "asan" not in name] == []
    called = set(re.findall(r"\*UND\*.* (?:__)?(\w+?)(?:_chk)?$", symbols, re.MULTILINE))
    assert "malloc" in called
    assert not called & {"abort", "exit", "_exit", "stdout", "stderr", "printf", "puts", "perror",
                         "signal", "sigaction", "uv_default_loop", "setlocale", "getenv"}
    assert VARIANT or "assert_fail" not in called
    assert not [name for name in called if name.startswith(("stbi_", "png_"))]


@pytest.mark.parametrize("static", [False, True])
def test_the_example_builds_against_the_installed_copy(prefix, server, tmp_path, static):
    source, program = EXAMPLES / "survey.c", tmp_path / "survey"
    assert len(source.read_text().splitlines()) < 80
    flags = shlex.split(output("pkg-config", "--cflags", "--libs", *["--static"] * static, "sprawl",
                               env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}))
    if static:
        flags[flags.index("-lsprawl")] = "-l:libsprawl.a"
    output("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", *SANITIZE, source, *flags,
           "-o", program)
    env = {} if static else {"LD_LIBRARY_PATH": str(prefix / "lib")}
    said = output(program, server.stream, env=env)
    assert output(program, env={**env, "SPRAWL_SEA_PERCENT": "90"}) == said
    assert re.match(rf"world {server.world}: \d\d+ chunks, \d{{5,}} triangles", said)
    ground, ray, crate = map(float, re.findall(r"at (\S+) m", said))
    x, _, z = server.json("/v1/world")["spawn"]
    assert ground == server.json(f"/v1/locate?x={x}&z={z}")["ground_y"]
    assert ray >= ground and crate >= ground + 0.5


def test_a_world_without_threads_links_without_libuv(prefix, server, tmp_path):
    text = (EXAMPLES / "survey.c").read_text().replace("sprawl_connect(&options)", "NULL")
    (tmp_path / "alone.c").write_text(text.replace("_open_world", "_open_world_without_threads"))
    flags = shlex.split(output("pkg-config", "--cflags", "--libs", "sprawl-core",
                               env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}))
    output("cc", *SANITIZE, tmp_path / "alone.c", *flags, "-o", tmp_path / "alone")
    assert output(tmp_path / "alone").startswith(f"world {server.world}: ")
    needed = output("nm", "-u", prefix / "lib/libsprawl-core.a")
    assert "malloc" in needed and not re.search(r" (uv_|pthread_|socket|connect)", needed)


def triangles(mesh):
    """Positions, by triangle, corner and axis, once their winding is seen to match the normals."""
    corners = np.array(mesh["vertices"]).reshape(-1, 11)[mesh["indices"]].reshape(-1, 3, 11)
    places, normals = corners[:, :, :3], corners[:, :, 3:6]
    areas = np.cross(places[:, 1] - places[:, 0], places[:, 2] - places[:, 0])
    assert (np.einsum("ij,ij->i", areas, normals.sum(axis=1)) >= 0).all()
    return places


def faces_of_cells(chunk):
    """The material and the least and greatest corners of each, in cells."""
    for x, z in chunk["water"]:
        yield WATER, x, 0, z, x + 1, 0, z + 1
    for voxel in chunk["voxels"]:
        for sign, name in voxel["faces"]:
            low, high, axis = list(voxel["cell"]), [n + 1 for n in voxel["cell"]], "XYZ".index(name)
            low[axis] = high[axis] = low[axis] + (sign == "+")
            yield voxel["block"], *low, *high


def split_into_cells(material, box):
    spans = ([(n, n + 1) for n in range(low, high)] or [(low, low)]
             for low, high in zip(box, box[3:]))
    return {(material, x[0], y[0], z[0], x[1], y[1], z[1]) for x, y, z in product(*spans)}


def assert_same_land(ours, theirs):
    """Buildings, ribbons and pads may be made of blocks too, and add to the library's."""
    cell, grid = 1 << ours["key"][0], ours["grid"] or {"heights": [], "cells": []}
    our_faces = set(faces_of_cells(ours))
    our_points = {(x * cell, y, z * cell)
                  for z, row in enumerate(grid["heights"]) for x, y in enumerate(row)}
    is_built_on = ours["buildings"] or ours["ribbons"] or ours["pads"]
    faces, points = set(), set()
    for mesh in theirs["meshes"]:
        places = triangles(mesh)
        if mesh["material"] == WATER or not ours["grid"]:
            assert is_built_on or mesh["solid"] == (mesh["material"] != WATER)
            boxes = np.hstack([places.min(axis=1), places.max(axis=1)]) / cell
            for box in boxes[(boxes % 1 == 0).all(axis=1)].astype(int).tolist():
                faces |= split_into_cells(mesh["material"], box)
        else:
            points |= set(map(tuple, places.reshape(-1, 3).tolist()))
    assert faces >= our_faces and points >= our_points
    assert is_built_on or (faces, points) == (our_faces, our_points)


def corners_of_works(chunk):
    """In ticks: those of pads, and where the first strip of each ribbon starts."""
    for pad in chunk["pads"]:
        for corner in pad["corners"]:
            yield corner["x"], corner["y"] + 4 * pad["layer"], corner["z"]
    for ribbon in chunk["ribbons"]:
        strips = [c for c in chunk["sections"][ribbon["section"]]["corners"] if c["material"]]
        for corner, station in product(strips[:1], ribbon["stations"]):
            across = corner["across"] * (1 + station["spread"] / 1024)
            turn = station["heading"] * math.tau / 2 ** 16
            up = corner["up"] + across * station["bank"] / 4096 + 4 * ribbon["layer"]
            yield (station["x"] + across * math.cos(turn),
                   station["y"] + up - corner["flags"] % 2 * station["drop"],
                   station["z"] + across * math.sin(turn))


def assert_same_works(ours, theirs):
    vertices = np.vstack([np.array(mesh["vertices"]).reshape(-1, 11)[:, :3]
                          for mesh in theirs["meshes"]])
    corners = list(corners_of_works(ours))
    for corner in corners[::len(corners) // 100 + 1]:
        assert np.abs(256 * vertices - corner).max(axis=1).min() < 1


def assert_same_buildings(ours, theirs):
    assert len(ours["buildings"]) == theirs["buildings"]
    walls = np.vstack([np.array(mesh["vertices"]).reshape(-1, 11)[:, :3]
                       for mesh in theirs["meshes"]])
    for building in ours["buildings"][:10]:
        # Any corner of a rectangle but that of its notch, or the first of a polygon.
        x, z = building["corners"][0] if building["corners"] else [
            building[size] // 2 * (-1 if building[notch] > 0 else 1)
            for size, notch in (("width", "notch_x"), ("depth", "notch_z"))]
        turn = building["yaw"] * math.tau / 2 ** 16
        height = building["stoop"] + building["storey"] * building["tiers"][0]["storeys"]
        top_of_corner = [building["x"] + x * math.cos(turn) - z * math.sin(turn),
                         building["y"] + height,
                         building["z"] + x * math.sin(turn) + z * math.cos(turn)]
        assert np.abs(16 * walls - top_of_corner).max(axis=1).min() < 0.2


def keys_in_a_forest(server):
    x = next(x for x in range(0, 10 ** 7, 1000) if all(
        server.json(f"/v1/locate?x={x + step}&z=0")["biome"] == "forest" for step in (0, 64, 128)))
    return [f"{level}/{x + 64 >> 6 + level}/0" for level in (0, 1, 2)]


@pytest.mark.full
def test_a_client_written_from_the_specification_agrees(prefix, server):
    x, _, z = server.json("/v1/locate?x=0&z=0")["nearest_city"]
    keys = [f"{level}/{x >> 6 + level}/{z >> 6 + level}" for level in (0, 1, 3, 9)]
    keys += ["0/-15625000/15625000", "2/-1000/-1000", *keys_in_a_forest(server)]
    preload = {"LD_PRELOAD": output("cc", "-print-file-name=libasan.so").strip(),
               "ASAN_OPTIONS": "detect_leaks=0"} if SANITIZE else {}
    ours, theirs = ({tuple(chunk["key"]): chunk for chunk in map(json.loads, text.splitlines())}
                    for text in (
        output(sys.executable, EXAMPLES / "fetch_chunks.py", server.stream, *keys),
        output(sys.executable, ROOT / "tests/system/through_ffi.py",
               prefix / "lib/libsprawl.so", server.stream, *keys, env=preload)))

    assert len(ours) == len(keys) and ours.keys() == theirs.keys()
    assert all(any(chunk[part] for chunk in ours.values())
               for part in ("buildings", "props", "ribbons", "pads", "grid", "voxels", "water"))
    for key, chunk in ours.items():
        assert chunk["world"] == server.world and chunk["bounds"] == theirs[key]["bounds"]
        assert chunk["hash"] == server.json("/v1/stats/chunks/{}/{}/{}".format(*key))["hash"]
        assert_same_land(chunk, theirs[key])
        assert_same_buildings(chunk, theirs[key])
        assert_same_works(chunk, theirs[key])
        assert theirs[key]["props"] == [[prop["model"], *(prop[axis] / 16 for axis in "xyz")]
                                        for prop in chunk["props"]]
