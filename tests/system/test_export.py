"""sprawl export, and the server's .glb files."""
import json
import re
import shlex
import struct
import subprocess

import numpy
import pytest

from harness import BUILD, PATIENCE, ROOT, Server, run

LAYER_METRES = 1 / 64  # by which paint lies above its road
VALIDATOR = "gltf-validator@2.0.0-dev.3.10"
VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then(report => console.log(JSON.stringify(report)));
"""


class Glb:
    def __init__(self, data):
        magic, version, size, length, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, size, kind) == (b"glTF", 2, len(data), b"JSON")
        self.json, self.data = json.loads(data[20:20 + length]), data[28 + length:]
        self.nodes = self.json["nodes"]

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        item = numpy.dtype({5123: "<u2", 5126: "<f4"}[accessor["componentType"]])
        shape = accessor["count"], {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        return numpy.ndarray(shape, item, self.data,
                             view["byteOffset"] + accessor.get("byteOffset", 0),
                             (view.get("byteStride", item.itemsize), item.itemsize))

    def triangles(self, mesh, attribute="POSITION"):
        """[triangle][corner][axis]"""
        return numpy.concatenate([
            self.read(part["attributes"][attribute])[self.read(part["indices"]).reshape(-1, 3)]
            for part in self.json["meshes"][mesh]["primitives"]])

    def named(self, pattern):
        return [node for node in self.nodes if re.fullmatch(pattern, node["name"])]


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="module")
def downtown(server):
    """The corner of a chunk in a city."""
    x, _, z = server.json("/v1/world")["spawn"]
    x, _, z = server.json(f"/v1/locate?x={x}&z={z}")["nearest_city"]
    return x // 64 * 64, z // 64 * 64


def export(server, path, x, z, side, *more):
    done = run("sprawl", "export", server.stream, f"--area={x},{z},{x + side},{z + side}",
               "--out", path, *more)
    assert done.returncode == 0, done.stderr
    return Glb(path.read_bytes()), json.loads(done.stdout)


@pytest.fixture(scope="module")
def city(server, downtown, tmp_path_factory):
    return export(server, tmp_path_factory.mktemp("export") / "city.glb", *downtown, 256)


def test_every_building_and_prop_is_a_named_node(server, city):
    glb, summary = city
    chunks = glb.named("chunk_.*")
    stats = [server.json("/v1/stats/chunks/" + "/".join(node["name"].split("_")[1:]))
             for node in chunks]
    buildings = glb.named(r"building_\d+")
    assert len(chunks) == summary["chunks"] == 16
    assert len({node["name"] for node in buildings}) == sum(one["buildings"] for one in stats) > 0
    assert len(buildings) == summary["buildings"]
    props = len(glb.nodes) - len(chunks) - len(buildings)
    assert props == summary["props"] == sum(one["props"] for one in stats)
    assert "extensionsUsed" not in glb.json


def test_props_share_their_meshes(city):
    glb, _ = city
    lamps, cars = glb.named(r"lamp_\d+"), glb.named(r"car_sedan_\d+")
    assert len(lamps) > 1 and len({node["mesh"] for node in lamps}) == 1
    paints = [glb.json["meshes"][mesh]["primitives"] for mesh in {node["mesh"] for node in cars}]
    assert len(paints) > 1
    assert len({part["attributes"]["POSITION"] for paint in paints for part in paint}) == 1


def areas_of(corners):
    """Vectors that are twice as long as the triangles are large, and point out of their fronts."""
    return numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def test_triangles_run_counter_clockwise(city):
    glb, _ = city
    for mesh, described in enumerate(glb.json["meshes"]):
        corners = glb.triangles(mesh).astype(float)
        areas, normals = areas_of(corners), glb.triangles(mesh, "NORMAL").sum(axis=1)
        if not described["name"].startswith(("chunk", "building")):
            # Leaves have two sides, and are lit as the ground is.
            leaves = (normals == [0, 3, 0]).all(axis=1) & (abs(areas[:, ::2]) > 1e-9).any(axis=1)
            if numpy.allclose(areas[leaves].sum(axis=0), 0, atol=1e-3):
                corners, areas, normals = corners[~leaves], areas[~leaves], normals[~leaves]
        assert ((areas * normals).sum(axis=1) > 0).all(), described["name"]
        # A model or a building stands on y = 0, so only fronts that look out enclose a volume.
        if not described["name"].startswith("chunk") and len(corners):
            assert (areas * corners[:, 0]).sum() > 0, described["name"]


def covers_twice(corners):
    """Whether the middle of a triangle lies in another that faces the same way in its plane."""
    areas = areas_of(corners)
    normals = areas / numpy.linalg.norm(areas, axis=1, keepdims=True)
    planes = numpy.column_stack([normals, (normals * corners[:, 0]).sum(axis=1)]).round(2)
    _, plane_of = numpy.unique(planes, axis=0, return_inverse=True)
    for plane in numpy.flatnonzero(numpy.bincount(plane_of.ravel()) > 1):
        own = plane_of.ravel() == plane
        edges = numpy.roll(corners[own], -1, axis=1) - corners[own]
        inwards = numpy.cross(normals[own, None], edges)
        middles = corners[own].mean(axis=1).T
        depths = inwards @ middles - (inwards * corners[own]).sum(2)[..., None]
        heights = normals[own] @ middles - (normals * corners[:, 0])[own].sum(1)[:, None]
        if (((depths > 0).all(axis=1) & (abs(heights) < LAYER_METRES / 2)).sum(axis=0) > 1).any():
            return True
    return False


def without_sides_of_works(corners):
    """Those of ribbons and pads hang down into the ground, and may overlap there."""
    areas = areas_of(corners)
    upright = abs(areas[:, 1]) < 0.1 * numpy.linalg.norm(areas, axis=1)
    return corners[~upright | (corners % 1 == 0).all(axis=(1, 2))]


def test_no_surface_is_there_twice(city):
    glb, _ = city
    for node in glb.named("(chunk|building)_.*"):
        corners = glb.triangles(node["mesh"]).astype(float)
        if node["name"].startswith("chunk"):
            corners = without_sides_of_works(corners)
        assert not covers_twice(corners), node["name"]
    assert covers_twice(numpy.concatenate([corners, corners[:1]]))


def test_far_out_the_origin_keeps_the_ground_in_its_place(server, tmp_path):
    x, z = 999_999_990, -1_000_000_010
    glb, summary = export(server, tmp_path / "far.glb", x, z, 1, f"--origin={x - 100},-7,{z + 3}")
    assert summary["area"] == [x // 64 * 64, z // 64 * 64, x // 64 * 64 + 64, z // 64 * 64 + 64]
    node, = glb.named("chunk_.*")
    corners = glb.triangles(node["mesh"]) + node["translation"]
    ground = [100.5, server.json(f"/v1/locate?x={x}&z={z}")["ground_y"] + 7, -2.5]
    assert ((corners.min(axis=1) <= ground) & (corners.max(axis=1) >= ground)).all(axis=1).any()


def test_the_server_writes_a_chunk_as_the_command_does(server, downtown, tmp_path):
    x, z = downtown
    exported, _ = export(server, tmp_path / "one.glb", x, z, 64)
    served = Glb(server.request(f"/v1/chunks/0/{x // 64}/{z // 64}.glb").body)
    assert exported.json["scenes"][0]["extras"].pop("world") == server.world
    assert (served.json, served.data) == (exported.json, exported.data)


def test_an_area_too_large_is_refused_with_the_first_level_that_fits(tmp_path):
    def attempt(area, *more):  # a folder that is missing stops it at the next step
        return run("sprawl", "export", "--area", area, "--out", tmp_path / "no/f.glb", *more)

    refused = attempt("0,0,10000,10000")
    assert refused.returncode == 2 and "--level 3 would fit" in refused.stderr
    assert attempt("0,0,10000,10000", "--level", 2).returncode == 2
    assert attempt("10000,10000,0,0", "--level", 3).returncode == 1
    assert attempt("63,63,2063,2063").returncode == 1
    assert "no level would fit" in attempt("-1073741824,0,1073741824,1e9").stderr


@pytest.mark.parametrize("mistake, reason", [
    ([], "--area"), (["--area", "0,0,1"], "X0,Z0,X1,Z1"), (["--area", "0,0,0,9"], "not a line"),
    (["--area", "0,0,2e9,1"], "within"), (["--area", "0,0,9,9", "--origin", "1,2"], "X,Y,Z")])
def test_mistakes_are_named(tmp_path, mistake, reason):
    done = run("sprawl", "export", "--out", tmp_path / "f.glb", *mistake)
    assert done.returncode == 2 and reason in done.stderr.splitlines()[0]


def test_a_failed_export_spoils_no_old_file(server, tmp_path):
    (tmp_path / "f.glb").write_text("old")
    done = run("sprawl", "export", server.stream, "--area", "9000,0,9500,500", "--timeout", 0,
               "--out", tmp_path / "f.glb")
    assert done.returncode == 1 and done.stdout == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_examples_in_the_manual_run_and_line_up(tmp_path):
    for line in re.findall("^sprawl (export .*)", (ROOT / "docs/gltf.md").read_text(), re.M):
        *arguments, name = shlex.split(line)
        assert run("sprawl", *arguments, tmp_path / name).returncode == 0
    halves = [Glb((tmp_path / name).read_bytes()) for name in ("west.glb", "east.glb")]
    corners = [node["translation"] for half in halves for node in half.named("chunk_.*")]
    assert sorted(corners) == [[x, 0, z] for x in range(0, 256, 64) for z in (0, 64)]


@pytest.mark.full
def test_the_same_command_gives_the_same_bytes(server, downtown, city, tmp_path):
    again, _ = export(server, tmp_path / "again.glb", *downtown, 256)
    assert (again.json, again.data) == (city[0].json, city[0].data)


@pytest.mark.full
@pytest.mark.parametrize("level, side", [(0, 640), (2, 2048), (4, 4096), (9, 1)])
def test_the_validator_of_khronos_has_nothing_to_say(server, downtown, tmp_path, level, side):
    if not (BUILD / "npm/node_modules/gltf-validator").exists():
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts",
                        "--prefix", BUILD / "npm", VALIDATOR], check=True)
    x, z = (middle - side // 2 for middle in downtown)
    export(server, tmp_path / "f.glb", x, z, side, "--level", level, "--grass")
    report = subprocess.run(["node", "-e", VALIDATE, tmp_path / "f.glb"], cwd=BUILD / "npm",
                            capture_output=True, check=True, timeout=PATIENCE).stdout
    assert json.loads(report)["issues"]["messages"] == []
