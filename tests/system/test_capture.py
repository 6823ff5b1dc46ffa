"""sprawl capture and sprawl poses, as a script would use them."""
import json
import os
import pty
import re
import resource
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import raw_client
from commands import SMALL, files, refusal, start, succeed, write_poses
from harness import BUILD, PATIENCE, ROOT, environment, wait_until

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.mark.parametrize("arguments, message", [
    ("capture", "--out FILE.png"),
    ("capture --out a --depth a", "a file of its own"),
    ("capture --out a --at 1,2", "three numbers"),
    ("capture --out a --at 2e9,0,0", "within 1070000000 m"),
    ("capture --out a --time 7:60", "HH:MM"),
    ("capture --out a --size 0x9", "WIDTHxHEIGHT"),
    ("capture --out a --preset town", "city, "),
    ("capture --out a --resume", "go with --poses"),
    ("capture --poses a", "--out-dir"),
    ("capture --poses a --out-dir b --layers colour", "color,depth"),
    ("127.0.0.1:1 --seed a", "is taken as a server"),
    ("poses --kind street", "--count"),
    ("--sed a", "unknown option '--sed'"),
])
def test_bad_usage_is_named(arguments, message):
    assert message in refusal(2, *arguments.split())


@pytest.mark.parametrize("text, message", [
    ('[\n{"at": [1, 2, 3]},\n]', "line 3"),
    ('[\r{},\r\n{},\r]', "line 4: not valid JSON, which has"),
    ('[{"name": "a\\u0000b"}]', "cannot hold"),
    ('[{}] [{}]', "line 1"),
    ('{"at": [1, 2, 3]}', "a list of poses"),
    ('[{}, {"pos": [1, 2, 3]}]', 'pose 2, "pos": unknown key'),
    ('[{"at": [1, "2", 3]}]', "three numbers"),
    ('[{"look": [1e999, 0]}]', "degrees"),
    ('[{"time": "1:00", "Time": "2:00"}]', "twice"),
    ('[{"name": "../a"}]', "no slash"),
    ('[{"name": "a"}, {"name": "A"}]', "two poses are named"),
])
def test_a_mistake_in_a_list_is_named_before_anything_is_written(city, text, message):
    Path("poses.json").write_text(text)
    assert message in refusal(1, "capture", city.stream, "--poses", "poses.json", "--out-dir", "a")
    assert os.listdir() == ["poses.json"]


def test_what_cannot_work_fails_with_one_line(city):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert "sprawl-server" in refusal(1, "capture", address, "--out", "a.png")
    capture = ["capture", city.stream, "--out"]
    assert "no/a.png: No such file" in refusal(1, *capture, "no/a.png")
    assert "folder" in refusal(1, *capture, ".")
    assert "nothing: No such file" in refusal(1, *capture, "a.png", "--assets", "nothing")
    assert "no street" in refusal(1, "poses", "--preset", "terrain", "--count", 1, "--radius", 100)
    assert "did not all arrive" in refusal(1, *capture, "a.png", *SMALL, "--timeout", 0)
    assert not files()


def test_a_list_gives_what_single_captures_do_and_resumes(city):
    first, second = json.loads(succeed("poses", city.stream, "--count", 2, "--radius", 200).stdout)
    view = {"name": "a b", "at": [second["at"][0], 200, second["at"][2]], "look": [0, -40]}
    poses = write_poses([first, {**view, "time": "21:00"}])
    command = ["capture", city.stream, *SMALL, *poses, "--layers", "color,depth,labels,instances"]
    result = succeed(*command)
    whole = files("set")
    estimate = float(re.search(r"2 frames will take about (\S+) kB", result.stderr)[1])
    assert 0.7 < 1000 * estimate / sum(map(len, whole.values())) < 1.4
    assert len(whole) == 2 * 5 + 1 and json.loads(whole["legend.json"])["5"] == "road"

    summary = json.loads(succeed(
        "capture", "--preset", "city", *SMALL, "--at", ",".join(map(str, view["at"])),
        "--look", "0,-40", "--time", "21:00", "--out", "a.png", "--depth", "a.npy").stdout)
    assert Path("a.png").read_bytes() == whole["color/a b.png"]
    assert Path("a.npy").read_bytes() == whole["depth/a b.npy"]
    assert Path("a.camera.json").read_bytes() == whole["camera/a b.json"]
    assert summary["world"] == city.world == json.loads(whole["camera/a b.json"])["world"]
    assert 0 < summary["chunks_drawn"] < summary["chunks_loaded"]
    assert summary["first_chunk_ms"] <= summary["complete_ms"]
    assert 0 < summary["in_view_ms"] <= summary["complete_ms"]

    depth, instances = (np.load(f"set/{layer}/street-000000.npy")
                        for layer in ("depth", "instances"))
    labels = np.array(Image.open("set/labels/street-000000.png"))
    assert (depth.dtype, instances.dtype, labels.dtype) == ("float32", "uint64", "uint8")
    assert depth.shape == instances.shape == labels.shape == (36, 64)
    assert ((depth == 0) == (labels == 0)).all() and labels[-1, 32] == 5
    assert instances[labels == 7].all() and not instances[labels == 5].any()

    os.remove("set/depth/a b.npy")
    summary = json.loads(succeed(*command, "--resume").stdout)
    assert (summary["frames_written"], summary["frames_kept"]) == (1, 1)
    assert 'another "K"' in refusal(1, *command, "--resume", "--fov", 50)
    for switch in ("headlight", "wireframe", "level_colours"):
        flag = "--" + switch.replace("_", "-")
        assert f'another "{switch}"' in refusal(1, *command, "--resume", flag)
    assert 'another "world"' in refusal(1, "capture", "--seed", "b", *command[2:], "--resume")
    assert 'another "K"' in refusal(1, *command, "--layers", "color", "--fov", 50)
    assert files("set") == whole


@pytest.mark.full
def test_a_list_resumes_with_the_same_assets_alone(city):
    command = ["capture", city.stream, *SMALL, *write_poses([{"name": "a"}]), "--resume",
               "--renderer", "gl"]
    shader = "out vec4 pixel; void main() { pixel = vec4(1); }"
    os.makedirs("moved/deeper")
    os.mkdir("look")
    Path("look/hud_shape.frag").write_text(shader)
    succeed(*command, "--assets", "look")

    Path("moved/deeper/HUD_shape.frag").write_text(shader)
    Path("moved/notes.txt").write_text("replaces nothing")
    assert json.loads(succeed(*command, "--assets", "moved").stdout)["frames_kept"] == 1
    assert 'another "assets"' in refusal(1, *command)
    Path("look/hud_shape.frag").write_text(shader.replace("1", "0"))
    assert 'another "assets"' in refusal(1, *command, "--assets", "look")
    os.remove("moved/notes.txt")
    Path("moved/bench_far.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    assert 'another "assets"' in refusal(1, *command, "--assets", "moved")


def test_the_timeout_covers_the_wait_for_a_greeting():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        address = f"127.0.0.1:{mute.getsockname()[1]}"
        assert "within 0.1 s" in refusal(1, "capture", address, "--out", "a.png", "--timeout", 0.1)
        assert "within 0.1 s" in refusal(1, "poses", address, "--count", 1, "--timeout", 0.1)


@pytest.mark.parametrize("spawn", [(2**30, 0, 0), (0, 2**20, 0), (0, -9999, 0), (0, 0, -2**31)])
def test_a_server_whose_spawn_is_outside_the_world_is_refused(spawn):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        capture = start("capture", f"127.0.0.1:{server.getsockname()[1]}", "--out", "a.png",
                        stderr=subprocess.PIPE)
        with server.accept()[0] as peer:
            welcome = struct.pack("<Q3i2h2HQH", 1, *spawn, 0, 0, 512, 9, 0, 0)
            peer.sendall(raw_client.GREETING + raw_client.message(raw_client.WELCOME, welcome))
            assert b"is outside the world" in capture.communicate(timeout=PATIENCE)[1]
    assert capture.returncode == 1 and not files()


def test_a_camera_is_said_to_be_underground_only_there(city):
    pose, = json.loads(succeed("poses", city.stream, "--count", 1, "--radius", 200).stdout)
    x, eye, z = pose["at"]
    poses = write_poses([pose, {"at": [x, eye - 5, z]}])
    _, remark = succeed("capture", city.stream, *SMALL, *poses).stderr.splitlines()
    assert remark.endswith(f"is underground: the surface there is at Y = {eye - 1.6:.0f}")


def test_a_replaced_file_stays_private(city):
    Path("a.png").touch(0o600)
    succeed("capture", city.stream, *SMALL, "--out", "a.png")
    assert Image.open("a.png").size == (64, 36) and Path("a.png").stat().st_mode & 0o777 == 0o600


def test_a_failed_write_spoils_no_old_file(city):
    for name in ("a.png", "a.npy"):
        Path(name).write_bytes(b"old")
    before = files()
    process = start("capture", city.stream, *SMALL, "--out", "a.png", "--depth", "a.npy",
                    stderr=subprocess.PIPE,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert b"cannot write a.npy" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1 and files() == before


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_list_leaves_whole_frames(ending):
    terminal, stderr = pty.openpty()
    process = start("capture", "--preset", "city", *SMALL, *write_poses([{}] * 9999),
                    "--layers", "color,depth", stderr=stderr,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until(lambda: list(Path().glob("set/camera/*.json")))
    process.send_signal(ending)
    assert process.wait(PATIENCE) == -ending
    assert b"0 of 9999 frames" in os.read(terminal, 1000)
    for picture in Path().glob("set/color/*.png"):
        Image.open(picture).load()
    if ending == signal.SIGINT:
        assert len({len(os.listdir(f"set/{layer}")) for layer in ("color", "depth", "camera")}) == 1
        assert not list(Path().rglob("*.part"))


def test_a_files_name_cannot_steer_the_terminal(city):
    os.mkdir("look")
    Path("look/a\x1b\x7f\x9b.png").touch()
    result = succeed("capture", city.stream, *SMALL, "--assets", "look", "--out", "a.png")
    assert "look/a???.png replaces nothing" in result.stderr


def test_assets_replace_by_name_and_strays_are_reported(city):
    os.makedirs("look/shaders")
    Path("look/shaders/SKY.frag").write_text(
        "out vec4 pixel; void main() { pixel = vec4(1, 0, 1, 1); }")
    Path("look/block.png").write_text("a slip of the pen")
    result = succeed("capture", city.stream, *SMALL, "--look", "0,80", "--assets", "look",
                     "--out", "a.png")
    assert result.stderr.count("\n") == 1 and "block.png replaces nothing" in result.stderr
    assert (np.array(Image.open("a.png")) == (255, 0, 255)).all(-1).mean() > 0.5


def test_poses_follow_from_their_seed(city):
    def propose(*options):
        return json.loads(succeed("poses", city.stream, "--radius", 300, *options).stdout)

    streets = propose("--count", 20)
    assert propose("--count", 2) == streets[:2] != propose("--count", 2, "--pose-seed", "b")
    assert {pose["look"][0] // 90 for pose in streets} == {0, 1, 2, 3}
    for pose in propose("--count", 3, "--kind", "aerial"):
        x, y, z = pose["at"]
        bounds = city.json(f"/v1/stats/chunks/0/{x // 64:.0f}/{z // 64:.0f}")["bounds"]
        assert y >= bounds["max"][1] + 30 and pose["look"][1] < 0


@pytest.mark.full
def test_aerial_poses_by_the_sea_show_mostly_land():
    poses = succeed("poses", "--seed", "demo", "--kind", "aerial", "--count", 30, "--radius", 1500)
    succeed("capture", "--seed", "demo", *write_poses(json.loads(poses.stdout)), "--size", "64x36",
            "--quality", "low", "--layers", "labels")
    frames = [np.array(Image.open(path)) for path in Path("set/labels").iterdir()]
    assert len(frames) == 30
    assert 0.1 < max((labels == 3).sum() / (labels != 0).sum() for labels in frames) < 0.45


@pytest.mark.parametrize("page", ["client.md", "captures.md"])
def test_the_examples_of_the_docs_run(page):
    """With small pictures: the last of a repeated option counts. A check only reads its options."""
    shrunk = f"""sprawl() {{
        case $1 in
            capture) set -- "$@" {' '.join(SMALL)} ;;
            poses) set -- "$@" --radius 999 ;;
            check) set -- "$@" --help ;;
        esac
        '{BUILD}/sprawl' "$@"
    }}\n"""
    examples = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)
    assert examples
    listed = "sprawl capture --seed a --poses example --out-dir b"
    for language, text in examples:
        Path("example").write_text(text)
        command = {"sh": ["sh", "-ec", shrunk + text], "python": [sys.executable, "example"],
                   "json": ["sh", "-c", shrunk + listed]}
        output = subprocess.check_output(command[language], env=environment(), timeout=PATIENCE)
        assert language != "python" or output == b"the road is 1.6 m below the camera\n"
