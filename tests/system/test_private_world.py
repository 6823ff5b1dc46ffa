"""A world that a command makes for itself, from its command line."""
import json
import re
import shutil
import subprocess

import pytest

from desktop import Desktop, Window
from harness import BUILD, PATIENCE, ROOT, Server, environment, run

WORLD = {"seed": "it's $mine", "preset": "city", "sea-percent": "70", "mountain-metres": "900",
         "city-percent": "50", "city-metres": "1000", "block-metres": "80",
         "building-metres": "40", "park-percent": "30"}
OPTIONS = [word for name, value in WORLD.items() for word in (f"--{name}", value)]


@pytest.fixture(scope="module")
def world_id():
    with Server(*OPTIONS) as server:
        return server.world


def exported_world(folder, *arguments, env=None):
    result = run("sprawl", "export", *arguments, "--area", "0,0,1,1", "--out", folder / "a.glb",
                 env=env)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["world"]


@pytest.mark.parametrize("command", ["view", "capture", "poses", "export"])
def test_every_command_takes_the_options_that_make_the_servers_world(command):
    text = run("sprawl-server", "--help").stdout.split("The world:\n")[1].split("\n\n")[0]
    assert set(re.findall(r"--([a-z-]+)", text)) == {*WORLD, "recipe"}
    assert text in run("sprawl", command, "--help").stdout


def test_the_options_give_the_servers_world(tmp_path, world_id):
    assert exported_world(tmp_path, *OPTIONS) == world_id
    result = run("sprawl", "export", "--sea-percent", "91")
    assert result.returncode == 2 and "from 0 to 90" in result.stderr


def test_it_needs_no_second_program(tmp_path):
    alone = shutil.copy(BUILD / "sprawl", tmp_path)
    result = run(alone, "export", "--seed", "a", "--area", "0,0,1,1", "--out", tmp_path / "a.glb")
    assert (result.returncode, result.stderr) == (0, "")


def test_no_variable_changes_it(tmp_path):
    (tmp_path / "other.json").write_text('{"park-percent": 90}')
    env = {"SPRAWL_SEA_PERCENT": "70", "SPRAWL_CONFIG": str(tmp_path / "other.json"),
           "SPRAWL_PRESET": "town", "SPRAWL_ADMIN_TOKEN": ""}
    with Server("--seed", "5") as server:
        assert exported_world(tmp_path, "--seed", "5", env=env) == server.world


def test_a_servers_config_file_opens_and_a_flag_beats_it(tmp_path, world_id):
    serving = {"listen": "127.0.0.1:1", "http": "off", "threads": 1, "cache_mb": 8,
               "max-clients": 5, "quiet": False, "expect-world": world_id}
    (tmp_path / "world.json").write_text(json.dumps({**WORLD, **serving, "sea-percent": 1}))
    assert exported_world(tmp_path, "--sea-percent", 70, "--config", tmp_path / "world.json") \
        == world_id
    result = run("sprawl", "export", "--config", tmp_path / "world.json", "--area", "0,0,1,1",
                 "--out", tmp_path / "b.glb")
    assert result.returncode == 1 and f"not the expected {world_id}" in result.stderr


def test_make_run_passes_every_option_on(tmp_path, world_id):
    (tmp_path / "my world.json").write_text('{"park_percent": 30}')
    options = [*OPTIONS[:-2], "--recipe", tmp_path / "my world.json"]
    for program in ("sprawl", "sprawl-server"):
        (tmp_path / program).symlink_to(BUILD / program)
    result = subprocess.run(
        [ROOT / "client/app/run.sh", tmp_path, *options, "--listen=127.0.0.1:0", "--quiet",
         "--admin", "127.0.0.1:0", "--expect-world", world_id, "--size", "16x16", "--quality",
         "low", "--view-distance", "16"], capture_output=True, text=True, timeout=PATIENCE,
        env=environment(DISPLAY="", WAYLAND_DISPLAY=""))
    assert result.returncode == 0, result.stderr


def test_the_line_that_reopens_a_view_repeats_them():
    def repeated(window):
        view = window.view()
        return {name: view.after(f"--{name}") for name in WORLD}

    aloft = ["--at", "0,20000,0", "--look", "0,0"]
    with Desktop() as desktop:
        with Window(desktop, *OPTIONS, *aloft) as window:
            assert repeated(window) == WORLD
        desktop.env.update(SPRAWL_PARK_PERCENT="30", SPRAWL_SEED="beaten")
        with Window(desktop, BUILD, *OPTIONS[:-2], *aloft, "--listen=127.0.0.1:0",
                    "--admin=127.0.0.1:0", program=ROOT / "client/app/run.sh") as window:
            assert repeated(window) == WORLD
