"""What a capture leaves out depends on its size in pixels, and nothing is clipped into sky."""
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from commands import files, succeed, write_poses
from harness import Server
from test_export import Glb, areas_of

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

EYE_HEIGHT = 1.6
SKY, TREE, PAVEMENT, BUILDING, CAR = 0, 4, 6, 7, 8


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server("--seed", "demo") as server:
        server.street, server.street_yaw, server.parapet = find_places(
            server, tmp_path_factory.mktemp("downtown"))
        yield server


def find_places(server, folder):
    """The lane downtown with most cars and trees about it, its yaw, and the highest wall's top."""
    x, _, z = server.json("/v1/world")["spawn"]
    x, _, z = server.json(f"/v1/locate?x={x}&z={z}")["nearest_city"]
    succeed("export", server.stream, f"--area={x - 192},{z - 192},{x + 192},{z + 192}",
            "--origin=0,0,0", "--out", folder / "town.glb")
    glb = Glb((folder / "town.glb").read_bytes())
    for chunk in glb.named("chunk_.*"):
        for child in chunk.get("children", []):
            node = glb.nodes[child]
            node["at"] = np.add(chunk["translation"], node["translation"])
    poses = succeed("poses", server.stream, "--count", 20, f"--around={x},{z}", "--radius", 150)

    def fewest_about(pose):
        places = (np.array([node["at"] for node in glb.named(kind)])
                  for kind in ("car_.*", "tree_.*"))
        return min((abs(at - pose["at"]).max(axis=1) < 30).sum() for at in places)

    lane = max(json.loads(poses.stdout), key=fewest_about)
    street = np.array(lane["at"]) - [0, EYE_HEIGHT, 0]
    walls = [wall for node in glb.named("building_.*") for wall in parapets(glb, node)]
    return street, lane["look"][0], max(walls, key=lambda wall: wall[0][1])


def parapets(glb, node):
    """For each wall that reaches a building's top: the middle of its edge, and the way out."""
    corners = glb.triangles(node["mesh"]).astype(float)
    top = corners[..., 1].max()
    for triangle, area in zip(corners, areas_of(corners)):
        edge = triangle[triangle[:, 1] == top]
        is_wall = area[1] == 0 and np.ptp(triangle[:, 1]) > 0.2
        if is_wall and len(edge) == 2 and math.dist(*edge) > 2:
            yield edge.mean(axis=0) + node["at"], area / np.linalg.norm(area)


def yaw_against(normal):
    return math.degrees(math.atan2(-normal[0], normal[2]))


def numbers(values):
    return ",".join(map(str, values))


def shoot(server, at, look, *options):
    summary = succeed("capture", server.stream, "--at", numbers(at), "--look", numbers(look),
                      "--depth", "d.npy", "--labels", "l.png", "--instances", "i.npy", *options)
    return (np.load("d.npy"), np.array(Image.open("l.png")), np.load("i.npy"),
            json.loads(summary.stdout))


def from_above(server, height, *options):
    """Five pixels to the metre of street, from any height."""
    fov = 2 * math.degrees(math.atan(36 / height))
    return shoot(server, server.street + [0, height, 0], (0, -90), "--size", "640x360",
                 "--fov", fov, "--view-distance", 1000, *options)


def test_a_long_lens_shows_what_a_near_camera_does(demo):
    def things(height):
        _, labels, instances, _ = from_above(demo, height, "--quality", "low")
        return {label: set(np.unique(instances[labels == label])) for label in (CAR, TREE)}

    near, far = things(100), things(600)
    assert len(near[CAR]) > 10 and len(near[TREE]) > 10
    # From nearer, towers hide more, and tall things lean in and out at the edges.
    assert len(near[CAR] - far[CAR]) <= 1 and len(near[TREE] - far[TREE]) <= 3


@pytest.mark.full
def test_a_long_lens_shows_the_shadows_and_lamplight_that_a_shorter_one_does(demo):
    def pavements(height, time):
        look = demo.street_yaw, -60  # along the street, or towers would hide it
        yaw, pitch = np.radians(look)
        ahead = np.array([np.sin(yaw) * np.cos(pitch), np.sin(pitch), -np.cos(yaw) * np.cos(pitch)])
        _, labels, _, _ = shoot(demo, demo.street - height * ahead, look, "--size", "320x180",
                                "--fov", 2 * math.degrees(math.atan(20 / height)), "--time", time,
                                "--view-distance", 256000, "--out", "a.png")
        return np.array(Image.open("a.png").convert("L"), float), labels == PAVEMENT

    for time in ("12:00", "23:00"):
        (near, near_mask), (far, far_mask) = pavements(400, time), pavements(2000, time)
        both = near_mask & far_mask
        assert both.sum() > 2000 and np.corrcoef(near[both], far[both])[0, 1] > 0.8


def test_a_frame_does_not_depend_on_those_before_it(demo):
    poses = [{"name": str(yaw), "at": list(demo.street + [0, 300, 0]), "look": [yaw, -20]}
             for yaw in (0, 3)]
    view = ["--size", "160x90", "--fov", 4, "--view-distance", 1500, "--quality", "low",
            "--layers", "color,depth"]
    succeed("capture", demo.stream, *view, *write_poses(poses))
    succeed("capture", demo.stream, *view, *write_poses(poses[::-1]), "--out-dir", "reversed")
    assert files("set") == files("reversed")


@pytest.mark.parametrize("renderer, extensions", [
    ("cpu", ""),
    ("gl", "-GL_ARB_clip_control"),
    pytest.param("gl", "", marks=pytest.mark.full),
])
def test_a_wall_at_the_lens_is_not_sky(demo, renderer, extensions):
    small = ["--size", "33x19", "--view-distance", 200, "--renderer", renderer]
    edge, out = demo.parapet
    eye, look = edge - [0, 0.1, 0] + out, [yaw_against(out), 0]
    depth, labels, _, _ = shoot(demo, eye, look, *small, "--fov", 1)
    assert labels[9, 16] == BUILDING

    gaps = (0.05, 0.002)
    wall = eye - float(depth[9, 16]) * out
    poses = [{"at": list(wall + gap * out), "look": look} for gap in gaps]
    succeed("capture", demo.stream, *small, *write_poses(poses), "--layers", "depth,labels",
            env={"MESA_EXTENSION_OVERRIDE": extensions})
    for index, gap in enumerate(gaps):
        assert (np.array(Image.open(f"set/labels/{index:06}.png")) == BUILDING).all()
        assert np.allclose(np.load(f"set/depth/{index:06}.npy"), gap, atol=3e-4)


@pytest.mark.parametrize("renderer", ["cpu", "gl"])
def test_a_wall_at_the_lens_ends_at_its_edge(demo, renderer):
    edge, out = demo.parapet
    poses = [{"at": list(edge + gap * out), "look": [yaw_against(out) - turn, 0]}
             for gap in (0.05, 0.005) for turn in (0, 70)]
    succeed("capture", demo.stream, "--size", "33x19", "--view-distance", 200, "--quality", "low",
            "--renderer", renderer, *write_poses(poses), "--layers", "depth")
    for index in range(len(poses)):
        depth = np.load(f"set/depth/{index:06}.npy")
        near = (depth > 0) & (depth < 0.25)
        assert not near[:9].any() and near[10:, 16].all()


@pytest.mark.parametrize("height, look", [(0.05, (45, 0, 30)), (3000, (45, -80, 0))])
def test_all_ground_within_the_view_distance_shows_through_the_widest_lens(demo, height, look):
    reach, eye = 2000, demo.street + [0, height, 0]
    _, labels, _, _ = shoot(demo, eye, look, "--size", "320x180", "--fov", 170,
                            "--view-distance", reach, "--quality", "low")
    camera = json.loads(Path("d.camera.json").read_text())
    v, u = np.indices(labels.shape)
    rays = np.stack([u, v, np.ones_like(u)], -1) @ np.linalg.inv(camera["K"]).T
    rays = rays @ np.array(camera["cam_to_world"])[:3, :3].T
    # These reach sea level within the view distance, so they meet land or water by then.
    must_hit = -rays[..., 1] * reach > eye[1] * np.hypot(rays[..., 0], rays[..., 2])
    assert must_hit.any() and (labels[must_hit] != SKY).all()


@pytest.mark.parametrize("height, options, reach", [
    (100, [], 16000), (4000, [], 96000), (50000, [], 256000),
    (4000, ["--view-distance", 9000], 9000)])
def test_the_default_view_reaches_further_with_height(demo, height, options, reach):
    depth, *_ = shoot(demo, (0, height, 0), (0, -20), "--size", "48x27", "--quality", "low",
                      *options)
    assert json.loads(Path("d.camera.json").read_text())["view_distance"] == reach
    assert height < 1000 or reach / 2 < depth.max() < 2 * reach
