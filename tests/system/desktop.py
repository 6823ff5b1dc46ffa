"""A display of the test's own, and sprawl's window on it, worked by real key and mouse events."""
import contextlib
import ctypes
import select
import shlex
import subprocess

import numpy as np
from PIL import ImageGrab

from harness import BUILD, PATIENCE, environment, wait_until

SCREEN = (400, 260)
SMALL = ["--size", "320x200", "--view-distance", "100"]


def read_line(pipe):
    """From an unbuffered pipe."""
    assert select.select([pipe], [], [], PATIENCE)[0]
    return pipe.readline().decode()


class Desktop:
    def __init__(self, size=SCREEN):
        self.process = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
             "%dx%dx24" % size], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.name = ":" + read_line(self.process.stdout).strip()
        self.env = environment(DISPLAY=self.name)

    def run(self, *command):
        return subprocess.check_output([*map(str, command)], env=self.env, text=True,
                                       timeout=PATIENCE)

    def xdotool(self, line):
        return self.run("xdotool", *line.split())

    def pixels(self):
        return np.array(ImageGrab.grab(xdisplay=self.name)).astype(int)

    def set_minimised(self, window, minimised):
        """As a window manager would say it."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode()))
        atom = ctypes.c_ulong(xlib.XInternAtom(display, b"WM_STATE", 0))
        state = (ctypes.c_long * 2)(3 if minimised else 1, 0)
        xlib.XChangeProperty(display, ctypes.c_ulong(int(window)), atom, atom, 32, 0, state, 2)
        xlib.XCloseDisplay(display)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)


class View:
    """What a printed command says."""

    def __init__(self, line):
        self.words = shlex.split(line)
        self.x, self.y, self.z = self.at = self.numbers("--at")
        self.yaw, self.pitch, self.roll = self.numbers("--look")
        self.time = self.after("--time")

    def after(self, option):
        return self.words[self.words.index(option) + 1]

    def numbers(self, option):
        return np.array(self.after(option).split(","), float)


class Window:
    """For a `with` block, at whose end Esc must close it with status 0."""

    def __init__(self, desktop, *arguments, program=BUILD / "sprawl", **options):
        self.desktop, self.do = desktop, desktop.xdotool
        self.process = subprocess.Popen(
            [program, *map(str, arguments), *SMALL, "--max-fps", "8"], env=desktop.env, bufsize=0,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def __enter__(self):
        wait_until(lambda: self.process.poll() is not None or self.desktop.pixels().any())
        assert self.process.poll() is None, self.process.stderr.read()
        self.id = self.do("search --name ^Sprawl$").strip()
        self.do(f"windowmove {self.id} 0 0 windowfocus {self.id} mousemove 160 100")
        return self

    def view(self):
        self.do("key p")
        return View(read_line(self.process.stdout))

    def until(self, condition):
        """The first view that meets the condition."""
        views = []
        wait_until(lambda: views.append(self.view()) or condition(views[-1]))
        return views[-1]

    def at_rest(self):
        """Many views may be printed between two frames, but the clock moves only in one."""
        def after_a_frame(before, key):
            self.do(f"key {key}")
            return self.until(lambda view: view.time != before.time)

        def unmoved():
            before = self.view()
            after = after_a_frame(after_a_frame(before, "period"), "comma")
            return (after.at == before.at).all() and after
        return wait_until(unmoved)

    @contextlib.contextmanager
    def holding(self, key):
        self.do(f"keydown {key}")
        try:
            yield
        finally:
            self.do(f"keyup {key}")

    def says(self, text):
        """Skips messages up to one that holds the text."""
        while text not in (line := read_line(self.process.stderr)):
            assert line
        return line

    def __exit__(self, failure, *_):
        if self.process.poll() is None and not failure:
            wait_until(lambda: self.do("key Escape") or self.process.poll() is not None)
            assert self.process.returncode == 0, self.process.stderr.read()
        self.process.kill()
        self.process.communicate(timeout=PATIENCE)
        wait_until(lambda: not self.desktop.pixels().any())
