"""sprawl view under Weston, whose monitors are windows on an X display of the test's own."""
import contextlib
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from desktop import SMALL, Desktop, View, read_line
from harness import BUILD, PATIENCE, Server, environment, run, wait_until

pytestmark = pytest.mark.full

WIDTH, HEIGHT = 500, 360  # of each monitor
MARGIN = 40  # below them
BLACK_AND_BARE = """[core]
idle-time=0
[shell]
background-color=0xff000000
panel-position=none
startup-animation=none
close-animation=none
"""


@pytest.fixture(scope="module")
def libraries():
    """Before GLFW 3.4, Wayland's build is a package that would replace the one for X11."""
    if subprocess.run(["pkgconf", "--atleast-version=3.4", "glfw3"]).returncode == 0:
        return ""
    folder = BUILD / "glfw-wayland"
    if not any(folder.glob("usr/lib/*")):
        folder.mkdir(exist_ok=True)
        subprocess.run(["apt-get", "download", "libglfw3-wayland"], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", *folder.glob("*.deb"), folder], check=True)
    return str(next(folder.glob("usr/lib/*")))


@contextlib.contextmanager
def weston(libraries, *arguments, display=""):
    """Gives the environment of its clients, which can reach no X display."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weston.ini").write_text(BLACK_AND_BARE)
        process = subprocess.Popen(
            ["weston", "--socket=weston", f"--config={folder}/weston.ini", "--use-pixman",
             f"--width={WIDTH}", f"--height={HEIGHT}", *arguments], stderr=subprocess.DEVNULL,
            env=environment(XDG_RUNTIME_DIR=folder, DISPLAY=display))
        try:
            wait_until(lambda: Path(folder, "weston").exists() or process.poll() is not None)
            yield {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "weston", "DISPLAY": "",
                   "XDG_SESSION_TYPE": "wayland", "LD_LIBRARY_PATH": libraries}
        finally:
            process.terminate()
            process.wait(PATIENCE)


@contextlib.contextmanager
def monitors(libraries, count, layout="us"):
    """Side by side, with the pointer and the keyboard on the last."""
    with Desktop((count * WIDTH, HEIGHT + MARGIN)) as desktop, contextlib.ExitStack() as stack:
        # Weston learns where the pointer is only when it enters a monitor.
        desktop.xdotool(f"mousemove 0 {HEIGHT + MARGIN - 1}")
        desktop.run("setxkbmap", layout)
        settings = stack.enter_context(weston(libraries, "--backend=x11-backend.so",
                                              f"--output-count={count}", display=desktop.name))

        def outputs():
            return desktop.xdotool("search --sync --onlyvisible --class weston").split()
        wait_until(lambda: len(outputs()) == count)
        for number, output in enumerate(sorted(outputs(), key=int)):
            desktop.xdotool(f"windowmove {output} {number * WIDTH} 0 windowfocus {output} "
                            f"mousemove --window {output} {WIDTH // 2} {HEIGHT // 2}")
        yield desktop, settings


def test_keys_are_named_by_the_compositors_layout(libraries):
    with monitors(libraries, 1, "fr") as (_, settings):
        result = run("sprawl", "--keys", env=settings)
    assert result.returncode == 0 and re.search(r"move +Z Q S D\n", result.stdout)


def test_keys_are_listed_where_no_keyboard_is_plugged_in(libraries):
    if not libraries:
        pytest.skip("GLFW 3.4 cannot start without a seat")
    with weston(libraries, "--backend=headless-backend.so") as settings:
        result = run("sprawl", "--keys", env=settings)
    assert result.returncode == 0 and re.search(r"move +W A S D\n", result.stdout)


@pytest.mark.parametrize("count", [1, 2])
def test_it_flies_and_fills_the_monitor_that_it_is_on(libraries, count):
    def shares():
        drawn = desktop.pixels()[:HEIGHT].any(-1)
        return [drawn[:, number * WIDTH:][:, :WIDTH].mean() for number in range(count)]

    def view():
        desktop.xdotool("key p")
        return View(read_line(process.stdout))

    with Server() as server, monitors(libraries, count) as (desktop, settings), subprocess.Popen(
            [BUILD / "sprawl", server.stream, *SMALL, "--max-fps", "8", "--at", "0,5000,0"],
            env=environment(**settings), stdout=subprocess.PIPE, bufsize=0) as process:
        try:
            wait_until(lambda: shares()[-1] > 0.2)
            desktop.xdotool("key r")
            wait_until(lambda: view().y > 5000)

            for _ in range(2):
                desktop.xdotool("key F11")
                wait_until(lambda: shares()[-1] > 0.99)
                assert sum(shares()[:-1]) < 0.01
                desktop.xdotool("key F11")
                wait_until(lambda: 0.2 < shares()[-1] < 0.5)

            yaw = view().yaw
            desktop.xdotool("key m")
            wait_until(lambda: desktop.xdotool("mousemove_relative 9 0") or view().yaw != yaw)
            wait_until(lambda: desktop.xdotool("key Escape") or process.poll() is not None)
            assert process.returncode == 0
        finally:
            process.kill()
