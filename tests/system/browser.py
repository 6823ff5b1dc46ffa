"""The browser client in real browsers, for the tests and the bench."""
import functools
import http.server
import io
import os
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import parse_qsl

import numpy
from PIL import Image

from harness import PATIENCE, ROOT, wait_until

SITE = ROOT / "build/web"
SOFTWARE_WEBGL = "use-angle=swiftshader", "enable-unsafe-swiftshader"

# Runs before the page's own scripts, and keeps what a test cannot see from outside.
PROBE = """
window.probe = {frames: 0, reached: {}};
const instantiate = WebAssembly.instantiate, animate = requestAnimationFrame;
WebAssembly.instantiate = (...given) => instantiate(...given).then(made => {
  probe.memory = Object.values(made.instance.exports).find(it => it instanceof WebAssembly.Memory);
  return made;
});
window.requestAnimationFrame = draw => animate(now => {
  draw(probe.clock ? probe.clock() : now);
  probe.frames++;
  probe.reached[document.body.dataset.state] ??= performance.now();
});
"""
# Software WebGL takes seconds over a frame of a whole view.
NO_DRAWING = """
const gl = WebGL2RenderingContext.prototype, getExtension = gl.getExtension;
for (const call of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced',
                    'blitFramebuffer', 'clearBufferfv']) gl[call] = () => {};
gl.getExtension = function(name) {
  const extension = getExtension.call(this, name);
  if (extension && name == 'WEBGL_multi_draw') extension.multiDrawElementsWEBGL = () => {};
  return extension;
};
"""


@contextmanager
def chromium(*flags):
    from selenium import webdriver  # `make test` does not install it
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", *flags,
                 *(["no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument("--" + flag)
    # It would otherwise spare a hidden tab what a user's browser does to one.
    options.add_experimental_option("excludeSwitches", ["disable-background-timer-throttling",
                                                        "disable-backgrounding-occluded-windows"])
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.set_script_timeout(PATIENCE)
        yield driver


@contextmanager
def static_host():
    """The address of the static site on a plain web server, under a path."""
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=SITE.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{SITE.name}/"
        finally:
            host.shutdown()


def pixels_of(png):
    return numpy.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def options_in(address):
    return dict(parse_qsl(address.partition("#")[2], keep_blank_values=True))


class Tab:
    """The client in Chromium's present tab."""

    def __init__(self, driver):
        self.driver, self.script = driver, driver.execute_script
        self.prelude = None

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def open(self, address, before="", size=(320, 180), ratio=1, touch=False, until="ready"):
        """`before` is a script that runs ahead of the page's."""
        if touch:  # once a tab has had two made-up fingers, Chromium gives its next page none
            self.replace()
        self.driver.get("about:blank")
        self.command("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                     deviceScaleFactor=ratio, mobile=touch)
        self.command("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)
        if self.prelude:
            self.command("Page.removeScriptToEvaluateOnNewDocument", **self.prelude)
        self.prelude = self.command("Page.addScriptToEvaluateOnNewDocument",
                                    source=f"if (location.host) {{ {PROBE} {before} }}")
        self.driver.get(address)
        self.wait_for(until)

    def replace(self):
        old = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        new = self.driver.current_window_handle
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)
        self.prelude = None

    @contextmanager
    def hidden(self):
        ours = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        try:
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(ours)

    def state(self):
        return self.script("return document.body?.dataset.state")

    def message(self):
        return self.one("#message").text

    def wait_for(self, state):
        wait_until(lambda: self.state() in (state, "failed"))
        assert self.state() == state, self.message()

    def pass_frames(self, count):
        goal = self.script("return probe.frames") + count
        wait_until(lambda: self.script("return probe.frames") >= goal)

    def fetched(self):
        """Each file so far, with its bytes on the wire and when it was asked for."""
        return self.script("""return ['navigation', 'resource']
            .flatMap(kind => performance.getEntriesByType(kind))
            .map(it => ({url: it.name, bytes: it.transferSize, asked: it.startTime}))""")

    def wait_for_textures(self):
        wait_until(lambda: self.script("""return performance.getEntriesByType('resource')
            .some(it => it.name.includes('built-in') && it.decodedBodySize)"""))
        self.pass_frames(3)

    def bytes_before_the_picture(self):
        pictured = self.script("return probe.reached.arriving ?? probe.reached.ready")
        return sum(file["bytes"] for file in self.fetched() if file["asked"] < pictured - 1)

    def wasm_mib(self):
        return self.script("return probe.memory.buffer.byteLength") / 2 ** 20

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def options(self):
        return options_in(self.driver.current_url)

    def numbers(self, name):
        text = wait_until(lambda: self.options().get(name))
        return numpy.array(text.split(","), float)

    def key(self, code, *changes):
        for change in changes or ("keyDown", "keyUp"):
            self.command("Input.dispatchKeyEvent", type=change, code=code,
                         key=code.removeprefix("Key").lower())

    @contextmanager
    def holding(self, code):
        self.key(code, "keyDown")
        yield
        self.key(code, "keyUp")

    def touch(self, change, *points):
        self.command("Input.dispatchTouchEvent", type="touch" + change,
                     touchPoints=[dict(x=x, y=y, id=i) for i, (x, y) in enumerate(points)])

    def middle_of(self, selector):
        box = self.one(selector).rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def screen(self):
        return pixels_of(self.driver.get_screenshot_as_png())
