"""Firefox on a display of its own, driven through its Marionette protocol."""
import json
import socket
import subprocess
from contextlib import ExitStack, contextmanager

from desktop import Desktop
from harness import PATIENCE, wait_until

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "webgl.force-enabled": True,
               "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": False}


class Marionette:
    def __init__(self, wire):
        self.wire = wire
        self.receive()
        self.call("NewSession")

    def receive(self):
        size = b"".join(iter(lambda: self.wire.read(1) or b":", b":"))
        return json.loads(self.wire.read(int(size)))

    def call(self, name, **parameters):
        message = json.dumps([0, 1, "WebDriver:" + name, parameters])
        self.wire.write(f"{len(message)}:{message}".encode())
        self.wire.flush()
        *_, error, result = self.receive()
        assert not error, error
        return result.get("value")

    def script(self, text):
        return self.call("ExecuteScript", script=text, args=[])

    def key(self, key, *changes):
        actions = [{"type": change, "value": key} for change in changes or ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])


@contextmanager
def firefox(folder):
    """Its profile and its downloads go in the folder."""
    profile = folder / "profile"
    profile.mkdir()
    preferences = {**PREFERENCES, "browser.download.dir": str(folder)}
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {json.dumps(value)});\n'
                                             for name, value in preferences.items()))
    with ExitStack() as stack:
        desktop = stack.enter_context(Desktop((520, 400)))
        process = stack.enter_context(subprocess.Popen(
            ["firefox-esr", "--marionette", "--no-remote", "--profile", profile],
            env={**desktop.env, "HOME": str(folder), "MOZ_ENABLE_WAYLAND": "0"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)

        file = profile / "MarionetteActivePort"
        port = int(wait_until(lambda: file.exists() and file.read_text()))
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        yield Marionette(stack.enter_context(connection.makefile("rwb")))
