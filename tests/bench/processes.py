"""Running programs to measure them: their CPU time and memory, and windows on a virtual screen."""
import contextlib
import ctypes
import json
import os
import statistics
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import numpy

from harness import BUILD, environment

WIDTH, HEIGHT = 1280, 720
SOFTWARE_GL = {"LIBGL_ALWAYS_SOFTWARE": "1"}


def run(program, *arguments, env=None):
    """The JSON that a program prints, with its `wall_s` and `peak_mib` added."""
    start = time.monotonic()
    command = ["time", "--format=%M", BUILD / program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(**(env or {})))
    if done.returncode:
        raise SystemExit(f"{program} {arguments[0]} failed: {done.stderr}")
    return {**json.loads(done.stdout), "wall_s": time.monotonic() - start,
            "peak_mib": int(done.stderr.split()[-1]) / 1024}


def cpu_seconds(process):
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


@contextlib.contextmanager
def running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    """An X server whose pixels can be read, and where Mesa counts a window's frames."""

    def __init__(self, folder, display):
        self.folder = folder
        self.env = {**SOFTWARE_GL, "DISPLAY": f":{display}", "GALLIUM_HUD": "fps",
                    "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_PERIOD": "1",
                    "GALLIUM_HUD_DUMP_DIR": str(folder)}

    def pixels(self):
        """Every eighth pixel each way, as blue, green and red."""
        xwd = numpy.memmap(self.folder / "Xvfb_screen0", numpy.uint8, "r")
        header = struct.unpack(">25I", xwd[:100])
        start = header[0] + 12 * header[19]
        return xwd[start:start + 4 * WIDTH * HEIGHT].reshape(HEIGHT, WIDTH, 4)[::8, ::8, :3].copy()

    def last_frame_rate(self):
        """Over the last seconds of a window that has closed."""
        return statistics.median(map(float, (self.folder / "fps").read_text().split()[-5:]))


@contextlib.contextmanager
def screen():
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-fbdir", folder,
                   "-screen", 0, f"{WIDTH}x{HEIGHT}x24"]
        with running(command, stdout=subprocess.PIPE) as xvfb:
            yield Screen(Path(folder), int(xvfb.stdout.readline()))


def machine():
    names = [line.split(":")[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
             if line.startswith("model name")]
    return {"cpu": names[0] if names else os.uname().machine,
            "cores": len(os.sched_getaffinity(0)), "load_before": os.getloadavg()[0]}
