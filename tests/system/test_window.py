"""sprawl view in a real window, and the script behind `make run`."""
import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import urllib.request

import numpy as np
import pytest
from PIL import Image

import own_art
from desktop import SCREEN, SMALL, Desktop, Window
from harness import BUILD, PATIENCE, ROOT, Server, environment, run, wait_until

RUN_SCRIPT = ROOT / "client/app/run.sh"
HIGH_UP = ["--at", "0,20000,0", "--look", "0,0"]  # nothing but sky to draw


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture(scope="module")
def city():
    with Server("--preset", "city") as server:
        yield server


def signed(degrees):
    return (degrees + 180) % 360 - 180


def test_keys_and_mouse_fly_the_ship(desktop, city, tmp_path):
    with Window(desktop, city.stream, *HIGH_UP, cwd=tmp_path) as window:
        for key, axis, sign in [("w", 2, -1), ("s", 2, 1), ("d", 0, 1), ("a", 0, -1),
                                ("r", 1, 1), ("f", 1, -1)]:
            start = window.view().at[axis]
            with window.holding(key):
                window.until(lambda view: sign * (view.at[axis] - start) > 3)

        for key, angle, sign in [("e", "yaw", 1), ("q", "yaw", -1), ("t", "pitch", 1),
                                 ("g", "pitch", -1), ("c", "roll", 1), ("z", "roll", -1)]:
            window.do("key x")
            start = getattr(window.until(lambda view: abs(view.pitch) + abs(view.roll) < 2), angle)
            window.do(f"key {key}")
            window.until(lambda view: sign * signed(getattr(view, angle) - start) > 0.02)

        window.do("key x")
        start = window.until(lambda view: view.pitch == view.roll == 0)
        window.do("mousedown 3 mousemove_relative -- 50 -25 mouseup 3")
        view = window.view()
        assert (signed(view.yaw - start.yaw), view.pitch) == pytest.approx((7, 3.5), abs=0.1)
        window.do("mousemove 160 100 key m")
        assert window.view().yaw == view.yaw
        window.do("mousemove_relative 50 0")
        window.until(lambda now: signed(now.yaw - view.yaw) > 3)
        window.do("key Escape")

        window.do("key period key 1 key 2 key 3 key l key Tab key k")
        view = window.until(lambda view: view.time > "10:00")
        assert view.words[-5:] == ["--overview", "--headlight", "--no-cull", "--wireframe",
                                   "--level-colours"]
        assert view.after("--quality") == "high"
        with window.holding("r"):
            window.until(lambda now: now.y > view.y + 3)
        window.do("key k key Home")
        window.until(lambda view: list(view.at) == city.json("/v1/world")["spawn"])


def test_a_start_underground_is_lifted_and_explained(desktop, city):
    with Window(desktop, city.stream, "--at", "0,-120,0", "--look", "0,89") as window:
        assert "0,-120,0" in window.says("is underground")
        assert window.view().y > -100


def test_orbit_walk_and_the_command_that_reopens_the_view(desktop, city):
    pose, = json.loads(run("sprawl", "poses", city.stream, "--count", 1, "--radius", 200).stdout)
    x, eye, z = pose["at"]
    ground = np.array([x, eye - 1.6, z])
    above = ["--at", f"{x},{ground[1] + 20},{z}", "--look", f"{pose['look'][0]},-90"]
    with Window(desktop, city.stream, *above) as window:
        window.do("key v")  # the ground has arrived when a walker reaches it
        standing = window.until(lambda view: view.y == pytest.approx(eye) and view.pitch == 0)
        with window.holding("space"):
            window.until(lambda view: view.y > eye + 0.3)
        with window.holding("w"):
            window.until(lambda view: np.hypot(view.x - x, view.z - z) > 1)

    with Window(desktop, *standing.words[1:]) as window:
        assert window.view().words == standing.words and "--walk" in standing.words

    with Window(desktop, city.stream, *above) as window:
        def zoomed():
            window.do("click 1 click 4")
            return window.view().y < ground[1] + 19.9
        wait_until(zoomed)
        radius = window.at_rest().y - ground[1]
        window.do("mousedown 1 mousemove_relative -- 0 -20 mouseup 1")
        view = window.until(lambda view: abs(view.pitch + 90 - np.degrees(20 / 90)) < .1)
        assert np.linalg.norm(view.at - ground) == pytest.approx(radius, abs=0.1)

        window.do("mousemove 291 29 click 1")  # the top of the cube
        window.until(lambda view: view.pitch == -90 and view.yaw == 0)
        window.do("mousedown 1 mousemove_relative -- 0 -11 mouseup 1")
        window.until(lambda view: abs(view.pitch + 90 - np.degrees(11 / 22)) < 0.1)


def test_the_picture_follows_the_window(desktop, city, tmp_path):
    def screenshot_size():
        name = re.search(r"saving (\S+)", window.says("saving"))[1]
        wait_until((tmp_path / name).exists)
        return Image.open(tmp_path / name).size

    def fills(width, height):
        drawn = desktop.pixels().any(-1)
        return drawn[:height, :width].all() and drawn.sum() == width * height

    with Window(desktop, city.stream, *HIGH_UP, cwd=tmp_path) as window:
        for size in [(200, 1), (1, 1), (360, 90)]:
            window.do(f"windowsize {window.id} %d %d" % size)
            wait_until(lambda: fills(*size))

        desktop.set_minimised(window.id, True)
        window.do("key F2 key r")
        window.until(lambda view: view.y > 20000)
        window.do(f"windowsize {window.id} 300 200")
        desktop.set_minimised(window.id, False)
        assert screenshot_size() == (300, 200)

        window.do("key F11")
        wait_until(lambda: fills(*SCREEN))
        window.do("key F4")
        assert screenshot_size() == SCREEN
        window.do("key F11")
        wait_until(lambda: fills(300, 200))

        window.do("key h")
        wait_until(lambda: np.median(desktop.pixels()[60:140, 60:240]) < 40)


def test_a_lost_server_is_found_again_and_a_new_world_starts_afresh(desktop):
    with Server("--seed", "a") as first, Window(desktop, first.stream, *HIGH_UP) as window:
        first.kill()
        window.says("econnect")
        assert window.view().y == 20000
        with Server("--seed", "a", listen=first.stream) as same:
            window.says("connected again")
            same.kill()
        with Server("--seed", "b", listen=first.stream) as other:
            assert other.world in window.says("another world")
            assert list(window.view().at) == other.json("/v1/world")["spawn"]


def test_a_new_world_brings_its_own_textures(desktop, tmp_path):
    with Server("--preset", "terrain") as first, Window(desktop, first.stream) as window:
        first.kill()
        window.says("econnect")
        assert own_art.share_of(own_art.MAGENTA, desktop.pixels()) < 0.01
        with Server("--recipe", own_art.write_recipe(tmp_path), listen=first.stream):
            window.says("another world")
            window.do("key v")
            wait_until(lambda: own_art.share_of(own_art.MAGENTA, desktop.pixels()) > 0.02)


def test_keys_are_named_by_the_layout():
    with Desktop() as french:
        french.run("setxkbmap", "fr")
        assert re.search(r"move +Z Q S D\n", french.run(BUILD / "sprawl", "--keys"))


@pytest.mark.parametrize("settings, message", [
    # GLFW 3.4 unloads Xlib, whose memory then looks leaked.
    ({"DISPLAY": "", "WAYLAND_DISPLAY": "", "LSAN_OPTIONS": "detect_leaks=0"}, "sprawl capture"),
    ({"MESA_GL_VERSION_OVERRIDE": "3.1", "LIBGL_ALWAYS_SOFTWARE": "1"}, "OpenGL 3.3 is needed"),
])
def test_no_window_is_one_line(desktop, city, settings, message):
    result = run("sprawl", city.stream, env={"DISPLAY": desktop.name, **settings})
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and message in result.stderr


@contextlib.contextmanager
def usual_port_taken():
    with socket.socket() as holder:
        with contextlib.suppress(OSError):  # taken already
            holder.bind(("127.0.0.1", 7420))
            holder.listen()
        yield


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_make_run_starts_both_programs_and_ctrl_c_stops_both(desktop):
    seed = "it's $mine"
    with usual_port_taken(), Window(
            desktop, BUILD, "--seed", seed, "--time=13:30", *HIGH_UP, program=RUN_SCRIPT,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as window:
        port = int(re.search(r"curl http://127.0.0.1:(\d+)/v1/stats", window.says("curl"))[1])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert json.load(direct.open(f"http://127.0.0.1:{port}/v1/world"))["seed"] == seed
        view = window.view()
        assert (view.after("--seed"), view.time) == (seed, "13:30")
        os.killpg(window.process.pid, signal.SIGINT)
        window.process.wait(PATIENCE)
        assert not is_listening(port)


def test_make_run_takes_a_picture_where_there_is_no_display(tmp_path):
    for program in ("sprawl", "sprawl-server"):
        (tmp_path / program).symlink_to(BUILD / program)

    def make_run(*arguments):
        return subprocess.run([RUN_SCRIPT, tmp_path, "--listen=127.0.0.1:0", "--admin=127.0.0.1:0",
                               *arguments], capture_output=True, text=True, timeout=PATIENCE,
                              env=environment(DISPLAY="", WAYLAND_DISPLAY=""))

    result = make_run(*SMALL, *HIGH_UP, "--quality", "low")
    assert result.returncode == 0 and f"{tmp_path}/sprawl.png" in result.stderr
    assert Image.open(tmp_path / "sprawl.png").size == (320, 200)
    result = make_run("--preset", "town")
    assert result.returncode == 2 and result.stderr.count("'town'") == 1
