"""Starts the real programs, on loopback ports of their own choosing."""
import http.client
import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SPRAWL_TEST_BUILD", "build")
PATIENCE = 120  # seconds; ends a hung test, and measures nothing
# Mesa's software renderer draws, even where glvnd would hand a window to another vendor's driver.
MESA = {"LIBGL_ALWAYS_SOFTWARE": "1", "__GLX_VENDOR_LIBRARY_NAME": "mesa",
        **{"__EGL_VENDOR_LIBRARY_FILENAMES": str(vendor)
           for vendor in Path("/usr/share/glvnd/egl_vendor.d").glob("*mesa*.json")}}


def environment(**more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SPRAWL_")}
    # GLFW 3.4 would otherwise open a test's window on the user's own Wayland desktop.
    return {**kept, **MESA, "XDG_SESSION_TYPE": "x11", **more}


def run(program, *arguments, env=None):
    return subprocess.run([BUILD / program, *map(str, arguments)], capture_output=True, text=True,
                          timeout=PATIENCE, env=environment(**(env or {})))


class Server:
    """A sprawl-server for a `with` block. It must exit with 0, which sanitizers would prevent."""

    def __init__(self, *arguments, listen="127.0.0.1:0", env=None, stderr=None, token=None,
                 prefix=()):
        """A token becomes SPRAWL_ADMIN_TOKEN, and goes with each request that has no headers."""
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        env = {**(env or {}), **({"SPRAWL_ADMIN_TOKEN": token} if token else {})}
        command = [*prefix, BUILD / "sprawl-server", "--listen", listen, "--admin", "127.0.0.1:0"]
        self.process = subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.PIPE,
                                        stderr=stderr, text=True, env=environment(**env))
        word, *fields = self.process.stdout.readline().split() or ["nothing"]
        assert word == "ready"
        self.ready = dict(field.split("=") for field in fields)
        self.stream, self.admin, self.world = map(self.ready.get, ("stream", "admin", "world"))

    def request(self, path, method="GET", headers=None, address=None):
        """The response, with its bytes in `body`."""
        connection = http.client.HTTPConnection(address or self.admin, timeout=PATIENCE)
        connection.request(method, path, headers=self.headers if headers is None else headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, path):
        response = self.request(path)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.terminate()
            assert self.process.wait(PATIENCE) == 0
        self.process.stdout.close()


def wait_until(condition):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result
