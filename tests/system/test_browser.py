"""The browser client, in Chromium and once in Firefox. Only tests of pictures draw any."""
import subprocess
import time
from urllib.parse import quote

import numpy as np
import pytest

import own_art
from browser import (NO_DRAWING, SOFTWARE_WEBGL, Tab, chromium, options_in, pixels_of,
                     static_host)
from firefox import firefox
from harness import PATIENCE, ROOT, Server, run, wait_until
from raw_client import GREETING, REQUEST, RawClient, key_message
from test_determinism import pinned

pytestmark = pytest.mark.full
AIR = "at=0,400,0&look=0,0&view-distance=200"
WORLD = "--preset", "city"
# So near that even a small capture has every chunk in full detail, as a viewer does.
SIGHT = "at=0,80,0&look=30,-70&view-distance=200"
PHONE = 390, 844
FIREFOX_F2 = "\ue032"

# With these the page takes software WebGL for a GPU, and tells how many samples a pixel has.
A_GPU = """
const {getParameter, renderbufferStorageMultisample} = gl;
gl.getParameter = function(name) { return name == 0x9246 ? 'GPU' : getParameter.call(this, name); };
gl.renderbufferStorageMultisample = function(...given) {
  probe.samples = given[1];
  renderbufferStorageMultisample.apply(this, given);
};
probe.now = 0, probe.frameMs = 16, probe.clock = () => probe.now += probe.frameMs;
"""
# After five minutes, Chromium wakes a hidden tab once a minute for a timer that a timer has set.
# A timer may also fire early by the page's clock.
THROTTLING = """
const later = setTimeout;
window.setTimeout = (wake, ms) => later(() => {
  probe.inTimer = true;
  wake();
  probe.inTimer = false;
}, document.hidden && probe.inTimer ? 60000 : ms / 2);
"""


@pytest.fixture(scope="module")
def browser():
    with chromium(*SOFTWARE_WEBGL) as driver:
        yield Tab(driver)


@pytest.fixture
def tab(browser):
    yield browser
    browser.driver.get("about:blank")
    lines = [line["message"] for line in browser.driver.get_log("browser")]
    assert not [line for line in lines if "GL_INVALID" in line or "INVALID_" in line]


@pytest.fixture(scope="module")
def server():
    with Server(*WORLD, token="token") as server:
        yield server


@pytest.fixture(scope="module")
def site():
    with static_host() as address:
        yield address


def link(server, view=AIR):
    return f"http://{server.admin}/play#{view}"


def downloaded(folder):
    file, = wait_until(lambda: [it for it in folder.glob("sprawl-*.png") if it.stat().st_size])
    wait_until(lambda: file.read_bytes()[-8:-4] == b"IEND")
    pixels = pixels_of(file.read_bytes())
    file.unlink()
    return pixels


def photo(tab, folder):
    tab.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    tab.key("F2")
    return downloaded(folder)


def assert_is_the_native_picture(picture, view, folder):
    options = [f"--{name}={value}" for name, value in options_in("#" + view).items()]
    done = run("sprawl", "capture", *WORLD, *options, "--renderer", "gl", "--out", folder / "n.png",
               "--size", "{1}x{0}".format(*picture.shape))
    assert done.returncode == 0, done.stderr
    native = pixels_of((folder / "n.png").read_bytes())
    assert native.std() > 10

    # Two drivers do not agree on every edge or texel, so blocks of 4 by 4 are compared.
    rows, columns = (side // 4 for side in picture.shape[:2])
    blocks = (picture - native)[:4 * rows, :4 * columns].reshape(rows, 4, columns, 4, 3)
    differences = abs(blocks.mean(axis=(1, 3))).max(axis=2)
    assert (differences > 16).mean() < 0.01 and differences.mean() < 3


def test_firefox_flies_the_static_site_and_draws_the_native_picture(site, tmp_path):
    view = f"{SIGHT}&quality=high"
    with firefox(tmp_path) as page:
        page.call("Navigate", url=f"{site}#preset=city&{view}")
        wait_until(lambda: page.script("return document.body.dataset.state") in ("ready", "failed"))
        assert page.script("return document.body.dataset.state") == "ready"
        wait_until(lambda: page.script("""return performance.getEntriesByType('resource')
            .some(it => it.name.includes('built-in') && it.decodedBodySize > 1e6)"""))
        page.key(FIREFOX_F2)
        assert_is_the_native_picture(downloaded(tmp_path), view, tmp_path)

        page.key("r", "keyDown")
        wait_until(lambda: float(options_in(page.call("GetCurrentURL"))["at"].split(",")[1]) > 85)


def test_webassembly_makes_the_pinned_chunks():
    program = "build/wasm/print-hashes.js"
    subprocess.run(["make", "-s", program], cwd=ROOT, check=True)
    printed = subprocess.check_output(["node", ROOT / program], text=True, timeout=PATIENCE)
    assert printed.splitlines() == pinned()


def test_the_sites_worker_sends_the_chunks_that_a_server_does(tab, site, server):
    names = [line.split()[1] for line in pinned() if line.startswith("city")]
    keys = [tuple(map(int, name.split("/"))) for name in names if name.count("/") == 2]
    with RawClient(server.stream) as client:
        chunks = client.fetch(keys)
    assert len(chunks) == 10

    tab.open(f"{site}#{AIR}", NO_DRAWING)
    tab.script("""
        const files = JSON.parse(document.getElementById('files').textContent);
        const worker = new Worker(files['worker.js'].url);
        probe.heard = [];
        worker.onmessage = message => message.data.forEach(byte => probe.heard.push(byte));
        fetch(files['world-module.wasm'].url).then(file => file.arrayBuffer()).then(code => {
            worker.postMessage({code, options: [['preset', 'city']]});
            worker.postMessage(new Uint8Array(arguments[0]));
        });""", list(GREETING + key_message(REQUEST, keys)))

    def has_all():
        heard = bytes(tab.script("return probe.heard"))
        return all(chunk in heard for chunk in chunks.values())
    wait_until(has_all)


@pytest.mark.parametrize("preset", [line.split()[0] for line in pinned() if " world " in line])
def test_the_site_opens_each_preset_at_its_spawn(tab, site, preset):
    spawn, = (line.split()[2] for line in pinned() if line.startswith(f"{preset} spawn "))
    tab.open(f"{site}#preset={preset}&view-distance=200", NO_DRAWING)
    assert tab.numbers("at").tolist() == list(map(int, spawn.split(",")))
    assert tab.options()["preset"] == preset


@pytest.mark.parametrize("look", ["quality=low", "quality=high&time=21:00&headlight=off"])
def test_it_draws_the_native_picture_and_again_after_a_lost_context(tab, server, tmp_path, look):
    tab.open(link(server, f"{SIGHT}&{look}"), size=(192, 128))
    tab.wait_for_textures()
    tab.script("const now = performance.now(); probe.clock = () => now")  # which stills the waves
    tab.key("F3")
    picture = photo(tab, tmp_path)
    assert_is_the_native_picture(picture, f"{SIGHT}&{look}", tmp_path)

    tab.script("""probe.loser = world.getContext('webgl2').getExtension('WEBGL_lose_context');
                  probe.loser.loseContext()""")
    tab.wait_for("paused")
    tab.script("probe.loser.restoreContext()")
    tab.wait_for("ready")
    assert np.array_equal(photo(tab, tmp_path), picture)
    tab.script("curtain.remove()")
    assert np.array_equal(tab.screen()[:90], picture[:90])  # a notice lies below that


def test_keys_and_the_mouse_fly_and_the_address_brings_the_view_back(tab, server):
    def move_mouse(kind, x, **more):
        tab.command("Input.dispatchMouseEvent", type=kind, x=x, y=40, **more)

    tab.open(link(server), NO_DRAWING)
    with tab.holding("KeyW"):
        wait_until(lambda: tab.numbers("at")[2] < -5)
    assert tab.numbers("at")[:2].tolist() == [0, 400]

    move_mouse("mouseMoved", 50)
    move_mouse("mousePressed", 50, button="right")
    move_mouse("mouseMoved", 150, button="right", buttons=2)
    move_mouse("mouseMoved", 250)  # the release went to another window
    wait_until(lambda: tab.numbers("look")[0] == pytest.approx(14, abs=0.1))

    for is_held in True, False:
        tab.key("KeyM")
        wait_until(lambda: tab.script("return document.pointerLockElement == world") == is_held)

    for code in "Digit1", "KeyL", "KeyL", "KeyV":
        tab.key(code)
    wait_until(lambda: "walk" in tab.options())
    address = tab.driver.current_url
    tab.open(address, NO_DRAWING)
    wait_until(lambda: tab.numbers("at")[1] < 399)
    assert tab.options().items() >= {"walk": "", "wireframe": "", "headlight": "off"}.items()
    assert tab.numbers("look")[0] == pytest.approx(14, abs=0.1)


def test_a_context_that_goes_while_shaders_compile_is_waited_for(tab, server):
    tab.open(link(server), NO_DRAWING + """
        const compileShader = gl.compileShader;
        gl.compileShader = function(shader) {
          if (!probe.loser) (probe.loser = this.getExtension('WEBGL_lose_context')).loseContext();
          compileShader.call(this, shader);
        };""", until="paused")
    assert tab.one("#retry").is_displayed()
    tab.script("probe.loser.restoreContext()")
    tab.wait_for("ready")


def test_what_needs_a_gesture_is_asked_for_within_it(tab, server):
    tab.open(link(server), NO_DRAWING)
    tab.script("""probe.asked = [];
        const note = () => { probe.asked.push(window.event?.type); return Promise.resolve(); };
        world.requestPointerLock = document.documentElement.requestFullscreen = note;
        document.oncopy = () => { probe.selected = String(getSelection()); note(); };
        world.blur();  // as a click on the curtain does""")
    for code in "KeyM", "F11", "KeyP":
        tab.key(code)
    assert tab.script("return probe.asked") == ["keydown", "keydown", "copy"]
    assert AIR[:10] in tab.script("return probe.selected")


def test_only_its_own_errors_stop_the_page(tab, server):
    tab.open(link(server), NO_DRAWING)
    tab.script("setTimeout(() => anExtensionsMistake)")
    tab.pass_frames(3)
    assert tab.state() == "ready"
    tab.script("WebGL2RenderingContext.prototype.bindFramebuffer = null")
    tab.wait_for("failed")


def test_a_cut_download_is_named_or_for_the_whole_pack_made_again(tab, server):
    cut = """const get = fetch;
        window.fetch = async (url, how) => url.includes('%s') && !how && !probe.wasCut ?
          new Response(probe.wasCut = 'part') : get(url, how);"""
    tab.open(link(server), cut % "viewer-module", until="failed")
    assert "Cannot load play/viewer-module" in tab.message() and "only 4 of" in tab.message()

    tab.command("Network.clearBrowserCache")
    tab.open(link(server), NO_DRAWING + cut % "built-in")
    tab.wait_for_textures()
    assert tab.script("return probe.wasCut") and tab.state() == "ready"


def test_a_key_that_is_down_when_the_focus_goes_is_let_go(tab, server):
    tab.open(link(server), NO_DRAWING)
    tab.key("Period", "keyDown")
    wait_until(lambda: tab.options().get("time", "10:00") != "10:00")
    tab.script("world.blur()")
    times = []
    for _ in range(2):
        tab.pass_frames(2)
        time.sleep(1)
        times.append(tab.options()["time"])
    assert times[0] == times[1]


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]], ids=["upright", "on its side"])
def test_fingers_fly(tab, site, size):
    tab.open(f"{site}#preset=city&{AIR}", NO_DRAWING, size, touch=True)
    boxes = tab.script("""return [...document.querySelectorAll('nav button, input, #stick, .held')]
        .map(it => it.getBoundingClientRect()).filter(box => box.width)""")
    cube = dict(left=size[0] - 104, right=size[0], top=0, bottom=104)
    for i, box in enumerate(boxes):
        assert 0 <= box["left"] < box["right"] <= size[0] and box["bottom"] <= size[1]
        assert all(min(box["right"], it["right"]) <= max(box["left"], it["left"]) or
                   min(box["bottom"], it["bottom"]) <= max(box["top"], it["top"])
                   for it in [cube, *boxes[:i]])

    # One thumb pushes the stick forward while the other turns.
    x, y = tab.middle_of("#stick")
    tab.touch("Start", (x, y - 60))
    wait_until(lambda: tab.numbers("at")[2] < -5)
    tab.touch("Start", (x, y - 60), (250, 180))
    tab.touch("Move", (x, y - 60), (300, 180))
    wait_until(lambda: tab.numbers("look")[0] > 10 and tab.numbers("at")[0] > 1)
    tab.touch("End")

    tab.touch("Start", tab.middle_of("#up"))
    wait_until(lambda: tab.numbers("at")[1] > 405)
    tab.touch("End")
    tab.touch("Start", tab.middle_of("[data-key=KeyV]"))
    tab.touch("End")
    wait_until(lambda: "walk" in tab.options())


def test_a_tap_on_the_cube_orbits_and_a_pinch_zooms(tab, server):
    tab.open(link(server, "at=0,200,0&look=0,-90&view-distance=400"), NO_DRAWING, PHONE, touch=True)
    tab.touch("Start", (PHONE[0] - 58, 58))
    tab.touch("End")
    tab.pass_frames(2)
    tab.touch("Start", (180, 400), (220, 400))
    tab.touch("Move", (120, 400), (280, 400))
    tab.touch("End")
    wait_until(lambda: tab.numbers("at")[1] < 150)


def test_a_device_gets_all_its_pixels_in_high_quality_until_it_proves_slow(tab, server):
    def drawn():
        return tab.script("return [world.width, world.height, probe.samples]")

    tab.open(link(server), NO_DRAWING + A_GPU, size=(200, 100), ratio=2.25)
    tab.pass_frames(150)
    assert drawn() == [450, 225, 4]
    tab.script("probe.frameMs = 100")
    wait_until(lambda: drawn() == [200, 100, 0])

    tab.open(link(server), NO_DRAWING + A_GPU, size=(200, 100), ratio=1.5, touch=True)
    assert drawn() == [300, 150, 0]


def test_it_outlives_its_server(tab):
    with Server(*WORLD, token="token") as first:
        tab.open(link(first), NO_DRAWING)
        first.kill()
    with tab.holding("KeyW"):
        wait_until(lambda: tab.numbers("at")[2] < -100)

    with Server(*WORLD, "--admin", first.admin, token="token") as second:
        client, = wait_until(lambda: [it for it in second.json("/v1/clients")["clients"]
                                      if it["chunks_sent"] and it["position"]])
        assert client["position"][2] < -100 and tab.state() == "ready"


def test_a_hidden_tab_stays_connected_and_comes_back_current(tab):
    def ids():
        return [client["id"] for client in server.json("/v1/clients")["clients"]]

    with Server(*WORLD, "--idle-seconds", 12, token="token") as server:
        tab.open(link(server), NO_DRAWING + THROTTLING)
        tab.wait_for_textures()
        tab.script("""document.onvisibilitychange = () => (probe.seen ??= []).push(
            {hidden: document.hidden, frames: probe.frames})""")
        before, memory = ids(), tab.wasm_mib()
        with tab.hidden():
            time.sleep(20)
            assert ids() == before and len(before) == 1

        tab.pass_frames(2)
        hid, shown = tab.script("return probe.seen")
        assert hid["hidden"] and shown["frames"] == hid["frames"]
        assert tab.wasm_mib() == memory and tab.numbers("at").tolist() == [0, 400, 0]
        with tab.holding("KeyW"):
            wait_until(lambda: server.json("/v1/clients")["clients"][0]["position"][2] < 0)
        assert ids() == before


def test_a_page_that_is_left_gives_up_its_seat_until_the_user_comes_back(tab, site):
    with Server(*WORLD, "--idle-seconds", 3600, token="token") as server:
        tab.open(link(server), NO_DRAWING)
        tab.driver.get(site + "play/")
        wait_until(lambda: not server.json("/v1/clients")["total"])
        tab.driver.back()
        wait_until(lambda: server.json("/v1/clients")["total"])


def test_the_field_takes_any_seed(tab, site):
    seed = "<b>a+b</b> &at=1 #%41 é世界"
    with Server("--seed", seed) as server:
        spawn = server.json("/v1/world")["spawn"]

    tab.open(f"{site}#{AIR}", NO_DRAWING)
    tab.script("seed.value = ''; probe.old = true")
    tab.one("#seed").send_keys(seed + "\n")
    wait_until(lambda: not tab.script("return window.probe?.old"))
    assert tab.numbers("at").tolist() == spawn
    assert tab.options()["seed"] == tab.one("#seed").get_property("value") == seed


def test_the_whole_pack_follows_the_first_picture_and_a_second_visit_fetches_no_file(tab, server):
    tab.command("Network.clearBrowserCache")
    tab.open(link(server), NO_DRAWING)
    tab.wait_for_textures()
    assert 300_000 < tab.bytes_before_the_picture() < 1_500_000

    tab.open(link(server), NO_DRAWING)
    files = [file for file in tab.fetched() if "/play/" in file["url"]]
    assert any("built-in" in file["url"] for file in files)
    assert not any(file["bytes"] or "first" in file["url"] for file in files)


def test_a_recipes_own_textures_show_and_outlast_the_coming_of_the_built_in_ones(tab, tmp_path):
    with Server("--recipe", own_art.write_recipe(tmp_path)) as own:
        tab.command("Network.clearBrowserCache")
        tab.open(link(own, "at=0,700,0&look=0,-90&view-distance=1000"))
        tab.wait_for_textures()
        assert own_art.share_of(own_art.MAGENTA, tab.screen()) > 0.5
        assert not any("first" in file["url"] for file in tab.fetched())


@pytest.mark.parametrize("before, view, sentence", [
    ("HTMLCanvasElement.prototype.getContext = () => null", "", "Sprawl needs WebGL 2"),
    ("WebAssembly.validate = () => false", "", "Sprawl needs WebAssembly with SIMD"),
    ("delete window.WebAssembly", "", "Sprawl needs WebAssembly with SIMD"),
    ("", "at=" + quote("<img src=x>"), "at=<img src=x>: expected three numbers"),
    ("", "seed=" + "x" * 5000, "expected UTF-8 text of at most"),
    ("", "recipe=a.json", "cannot read files"),
], ids=["WebGL 2", "SIMD", "WebAssembly", "place", "seed", "recipe"])
def test_one_sentence_says_what_is_wrong(tab, site, before, view, sentence):
    tab.open(f"{site}#{view}", before, until="failed")
    assert sentence in tab.message() and not tab.script("return message.children.length")
