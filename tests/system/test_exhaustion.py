"""Under `ulimit -v` a program does its work, or gives the cause and exit status 1.

The sanitizers cannot run under such a limit.
"""
import json
import re
import resource
import subprocess
from pathlib import Path

import pytest

from commands import files
from harness import BUILD, PATIENCE, environment

pytestmark = [pytest.mark.full, pytest.mark.usefixtures("in_an_empty_folder")]

MIB = 1 << 20
NOT_LOADED = 127  # the limit is too low for the program's libraries
CAUSE = re.compile("out of memory|cannot start .*thread")


def limited(mib, program, *arguments):
    return subprocess.Popen(
        [BUILD / program, *arguments], env=environment(), text=True, stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mib * MIB, mib * MIB)))


def rising_limits():
    mib = 16  # with less, the kernel could not even load the program
    while mib < 20000:
        yield int(mib)
        mib *= 1.12
    pytest.fail("no limit was enough")


@pytest.mark.parametrize("command", [
    "capture --size 320x180 --view-distance 500 --out a.png --depth a.npy",
    "capture --size 320x180 --view-distance 500 --quality low --poses few --out-dir set",
    "export --area 0,0,512,512 --out a.glb",
    "poses --count 20 --kind aerial",
])
def test_a_command_names_the_cause(command):
    Path("few").write_text(json.dumps([{}] * 3))
    failures = 0
    for mib in rising_limits():
        process = limited(mib, "sprawl", *command.split(), "--seed", "a")
        messages = process.communicate(timeout=PATIENCE)[1]
        if process.returncode == 0:
            assert "update the graphics driver" not in messages
            break
        if process.returncode != NOT_LOADED:
            assert process.returncode == 1 and CAUSE.search(messages), (mib, messages)
            assert "broken chunk" not in messages
            failures += 1
        assert not [name for name in files() if name.endswith(".part")]
    assert failures


def test_a_long_list_is_not_blamed():
    Path("many").write_text(json.dumps([{"at": [1, 2, 3], "look": [4, 5]}] * 300000))
    process = limited(100, "sprawl", "capture", "--poses", "many", "--out-dir", "set")
    assert process.communicate(timeout=PATIENCE)[1].endswith("out of memory\n")
    assert process.returncode == 1


def test_the_server_names_the_cause():
    failures = 0
    for mib in rising_limits():
        server = limited(mib, "sprawl-server", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0",
                         "--threads", "2")
        served = False
        if ready := re.search(r"stream=(\S+)", server.stdout.readline()):
            served = subprocess.run(
                [BUILD / "sprawl", "export", ready[1], "--area", "0,0,1024,1024", "--timeout", "2",
                 "--out", "/dev/null"], capture_output=True, timeout=PATIENCE).returncode == 0
            server.terminate()
        messages = server.communicate(timeout=PATIENCE)[1]
        if served:
            break
        if server.returncode != NOT_LOADED:
            assert server.returncode in (0, 1) and CAUSE.search(messages), (mib, messages)
            failures += 1
    assert failures
