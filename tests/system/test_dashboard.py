"""The dashboard, in headless Chromium."""
import io
import re
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import numpy
import pytest
from PIL import Image

from browser import chromium
from harness import Server, run, wait_until
from raw_client import RawClient, square

pytestmark = pytest.mark.full
TOKEN = "s3cret+&%41"
ENTER, ESCAPE, TAB, RIGHT = "\ue007", "\ue00c", "\ue004", "\ue014"
PHONE = 390, 844
WORLD_REACH = 2 ** 30


class Page:
    def __init__(self, driver):
        self.driver, self.script = driver, driver.execute_script

    def resize(self, width, height, scale=1):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", dict(
            width=width, height=height, deviceScaleFactor=scale, mobile=False))

    def open(self, server, view="", token=TOKEN, state="serving"):
        self.driver.get("about:blank")
        fields = [view] * bool(view) + [f"token={quote(token)}"] * bool(token)
        self.driver.get(f"http://{server.admin}/#{'&'.join(fields)}")
        self.wait_for_text("#state", state)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return wait_until(lambda: self.all(selector))[0]

    def shows(self, selector):
        return self.one(selector).is_displayed()

    def box(self, selector):
        return self.script("return arguments[0].getBoundingClientRect()", self.one(selector))

    def press(self, key):
        self.driver.switch_to.active_element.send_keys(key)

    def click_at(self, x, y):
        for kind in "mouseMoved", "mousePressed", "mouseReleased":
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent",
                                        dict(type=kind, x=x, y=y, button="left", clickCount=1))

    def fragment(self):
        return self.script("return location.hash.slice(1)")

    def view(self):
        return [int(number) for number in self.fragment().split("&")[0].split(",")]

    def map_pixels(self):
        """The map as the screen shows it, without the controls along its sides."""
        wait_until(lambda: self.script("return [...document.querySelectorAll('.leaflet-tile')]"
                                       ".every(tile => getComputedStyle(tile).opacity == 1)"))
        shot = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        box, scale = self.box("#map"), self.script("return devicePixelRatio")
        inside = box["left"] + 60, box["top"] + 60, box["right"] - 60, box["bottom"] - 60
        return numpy.asarray(shot.crop([round(edge * scale) for edge in inside]), int)

    def wait_for_text(self, selector, pattern):
        return wait_until(lambda: re.search(pattern, self.one(selector).text))

    def wait_for_rows(self, count):
        wait_until(lambda: len(self.all("#client-rows tr")) == count)

    def wait_for_tiles(self, level):
        wait_until(lambda: self.all(f".leaflet-tile-loaded[src^='v1/chunks/{level}/']") and not
                   self.all(".leaflet-tile:not(.leaflet-tile-loaded), .leaflet-zoom-anim"))


@pytest.fixture(scope="module")
def browser():
    with chromium("disable-gpu") as driver:
        yield driver


@pytest.fixture
def page(browser):
    page = Page(browser)
    page.resize(900, 700)
    yield page
    page.script("sessionStorage.clear()")
    browser.get("about:blank")
    browser.get_log("browser")


@pytest.fixture(scope="module")
def server():
    with Server("--seed", "teardown", token=TOKEN) as server:
        server.spawn = server.json("/v1/world")["spawn"]
        yield server


@contextmanager
def stopped(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@contextmanager
def clients_at(server, *places):
    with ExitStack() as stack:
        clients = [stack.enter_context(RawClient(server.stream)) for _ in places]
        for client, (x, z) in zip(clients, places):
            client.move_to(x, 100, z)
        wait_until(lambda: [bool(client["position"]) for client in
                            server.json("/v1/clients")["clients"]] == [True] * len(places))
        yield clients


def test_the_map_shows_the_world_its_clients_and_a_chunk(page, server):
    x, y, z = server.spawn
    with clients_at(server, (x, z)) as (client,):
        page.open(server)
        page.wait_for_tiles(3)

        # At this level a pixel is 4 m.
        marker = page.one(".client-marker")
        start = marker.rect
        client.move_to(x + 200, y, z - 100)
        wait_until(lambda: marker.rect != start)
        moved = [marker.rect[axis] - start[axis] for axis in "xy"]
        assert moved == pytest.approx([50, -25], abs=1)

        page.one(".leaflet-control-zoom-in").click()
        page.wait_for_tiles(2)
        page.one("#map").click()
        command = page.wait_for_text("#place-command", r"sprawl view (\S+) --at (\S+),(\S+),(\S+)")
        at_x, at_y, at_z = map(int, command.groups()[1:])
        assert command[1] == server.stream and [at_x, at_z] == pytest.approx([x, z], abs=8)
        assert at_y > server.json(f"/v1/locate?x={at_x}&z={at_z}")["ground_y"]
        chunk = server.json(f"/v1/stats/chunks/2/{at_x // 256}/{at_z // 256}")
        assert chunk["hash"] in page.one("#place-facts").text

        busy = r"(?s)[1-9]\d*/s sent.*s median.*iB/s stream"
        wait_until(lambda: client.fetch(square(9, 1)) and re.search(busy, page.one("#charts").text))

        loaded = page.script("return performance.getEntriesByType('resource').map(e => e.name)")
        assert all(url.startswith(f"http://{server.admin}/") for url in loaded)
        assert page.driver.get_log("browser") == []


def test_fly_here_opens_the_browser_client_above_all_that_stands_there(page, server):
    def top(column, row):
        return server.json(f"/v1/stats/chunks/0/{column}/{row}")["bounds"]["max"][1]

    # Just beside the chunk of a tower, which may reach out of it.
    near = square(0, 24, server.spawn[0] // 64 - 12, server.spawn[2] // 64 - 12)
    column, row = next((i, j) for _, i, j in near if top(i, j) > top(i + 1, j) + 40)
    x, z = (column + 1) * 64, row * 64 + 32
    page.open(server, f"{x},{z},9&pick=0,{x},{z}")
    page.wait_for_text("#fly", "Fly here")
    dashboard = page.driver.current_window_handle
    page.one("#fly").click()
    page.driver.switch_to.window(wait_until(lambda: page.driver.window_handles[1:])[0])
    opened = wait_until(lambda: re.match(r"http://(.*)/play#at=(\S+?)&look=0,-20",
                                         page.driver.current_url))
    page.driver.close()
    page.driver.switch_to.window(dashboard)

    at_x, at_y, at_z = map(float, opened[2].split(","))
    assert (opened[1], at_x, at_z) == (server.admin, x, z) and top(column, row) < at_y < 500


def test_tiles_that_a_busy_server_refused_come_later(page):
    with Server("--threads", 1, "--max-http-connections", 8) as server:
        page.open(server, token="")
        page.wait_for_tiles(3)
        assert server.json("/v1/stats")["refused"]["http_busy"]


def test_an_idle_server_shows_its_totals(page):
    with Server() as server:
        with RawClient(server.stream) as client:
            client.fetch(square(9, 3))
            client.fetch(square(9, 2))
        page.open(server, token="")
        assert re.match(r"CHUNKS MADE\s9\sCHUNKS SENT\s13\sDATA SENT\s[\d.]+ .iB",
                        page.one("#totals").text)
        assert "0/s made" in page.one("#charts").text


# Timers fire in order however slow the machine is, so this measures no speed.
STATE_3_SECONDS_AFTER_THE_LAST_READING = """
    let timer;
    const wait = () => {
      if (timer && document.body.className === 'stale') return;
      clearTimeout(timer);
      timer = setTimeout(() => arguments[0](document.querySelector('#state').textContent), 3000);
    };
    new MutationObserver(wait).observe(document.body, { attributes: true });
    wait();"""


def test_a_stopped_or_dead_server_goes_stale_and_leaves_a_gap(page):
    def runs():
        path = page.one("#charts .first").get_attribute("d")
        return [[float(x) for x in re.findall(r"([\d.]+),", run)] for run in path.split("M")[1:]]

    def looks_stale():
        return (float(page.one("#totals").value_of_css_property("opacity")) < 0.5 and
                page.one("#charts").text.count("no data") == 4)

    with Server() as server:
        page.open(server, token="")
        with stopped(server):
            assert page.driver.execute_async_script(
                STATE_3_SECONDS_AFTER_THE_LAST_READING) == "stale"
            assert looks_stale()
        page.wait_for_text("#state", "serving")
        *_, before, after = runs()
        assert after[0] - before[-1] > 100 * 2 / 60 and not looks_stale()

        server.kill()
        assert page.driver.execute_async_script(STATE_3_SECONDS_AFTER_THE_LAST_READING) == "stale"
        assert looks_stale() and "no answer for" in page.one("#silence").text


def test_two_clicks_on_disconnect_remove_one_client(page, server):
    with clients_at(server, (0, 0), (0, 0)) as (first, _):
        page.open(server)
        page.wait_for_rows(2)
        page.script("document.querySelector('#client-rows').scrollIntoView()")
        button = page.box("#client-rows .remove")
        point = button["right"] - 10, button["top"] + 8
        page.click_at(*point)
        assert first.goodbye()[0] == 4

        # The second click comes once the page has read the shorter list.
        page.wait_for_text("#client-count", "^1 of")
        time.sleep(0.2)
        page.click_at(*point)
        page.wait_for_rows(1)
        assert server.json("/v1/clients")["total"] == 1
        assert len(page.all(".client-marker")) == 1


def test_a_failed_disconnect_says_so(page):
    with Server(token=TOKEN) as server, clients_at(server, (0, 0)):
        page.open(server)
        button = page.one("#client-rows .remove")
        server.kill()
        button.click()
        page.wait_for_text("#notice", r"Could not disconnect 127\S+: the server did not answer")
        assert button.is_enabled()


def test_keys_reach_the_map_pick_a_place_and_close_it(page, server):
    page.open(server, "1000,2000,6")
    page.press(TAB)
    assert page.driver.switch_to.active_element == page.one("#map")
    shot = Image.open(io.BytesIO(page.one("#map").screenshot_as_png)).convert("RGB")
    assert shot.getpixel((1, 300)) == (0x5f, 0xd4, 0xbd)

    page.press(RIGHT)
    wait_until(lambda: page.view()[0] > 1300)
    page.press(ENTER)
    place = page.wait_for_text("#place-where", r"x (\d+), z (\d+)")
    assert list(map(int, place.groups())) == pytest.approx(page.view()[:2], abs=1)
    page.press(ESCAPE)
    assert not page.shows("#place") and "pick" not in page.fragment()


def test_back_undoes_jumps_however_quickly(page, server):
    def middle():
        box = page.box("#map")
        page.click_at(box["left"] + box["width"] / 2, box["top"] + box["height"] / 2)
        return [int(number) for number in page.fragment().split(",")[-2:]]

    with clients_at(server, (-3000, -20000)):
        page.open(server, "-3300,-20300,7")
        page.one("#to-spawn").click()
        assert page.view() == [server.spawn[0], server.spawn[2], 6]
        page.one("#client-rows .link").click()
        assert page.view() == [-3000, -20000, 6]
        page.one("#to-clients").click()
        assert page.view() == [-3000, -20000, 8]
        page.driver.back()
        assert page.view() == [-3000, -20000, 6]

        # Both come while the map is still zooming.
        page.script("""addEventListener('popstate', () => history.back(), { once: true });
                       document.querySelector('.leaflet-control-zoom-in').click();
                       requestAnimationFrame(() => history.back())""")
        wait_until(lambda: page.view() == [-3300, -20300, 7])
        page.wait_for_tiles(2)
        assert middle() == pytest.approx([-3300, -20300], abs=4)
        page.driver.forward()
        assert page.view() == [server.spawn[0], server.spawn[2], 6]


def test_the_address_holds_the_world_and_the_picked_chunk(page, server):
    page.open(server, "1000,2000,6")
    assert page.fragment() == f"1000,2000,6&world={server.world}" and not page.shows("#notice")
    page.one("#map").click()
    title, address = page.wait_for_text("#place-title", "Chunk 3/1/3")[0], page.fragment()
    page.open(server, address)
    page.wait_for_text("#place-title", title)
    assert page.fragment() == address

    with Server("--seed", "other") as other:
        page.open(other, address, token="")
        x, _, z = other.json("/v1/world")["spawn"]
        assert page.fragment() == f"{x},{z},6&world={other.world}" and not page.shows("#place")
        page.wait_for_text("#notice", f"another world.*{server.world}")
        page.press(ESCAPE)
        assert not page.shows("#notice")


def test_a_restart_with_another_world_is_announced(page):
    with Server("--seed", "one", token=TOKEN) as first:
        page.open(first)
    with Server("--seed", "two", "--admin", first.admin) as second:
        wait_until(lambda: second.world in page.fragment())
        page.wait_for_text("#notice", f"(?s)another world.*{first.world}.*refused that token")


def test_a_long_seed_shows_whole_and_as_text(page):
    seed = ' <img src=x onerror="document.title=1">   two  spaces ' + "long" * 25
    with Server("--seed", seed) as server:
        for size in (900, 700), PHONE:
            page.resize(*size)
            page.open(server, token="")
            assert page.script("""const seed = document.querySelector('#seed');
                return [seed.innerText, seed.children.length, seed.scrollWidth - seed.clientWidth,
                        seed.scrollHeight - seed.clientHeight]""") == [seed, 0, 0, 0]
            assert page.box("#seed")["right"] <= size[0]


def test_a_client_found_from_the_list_is_marked(page, server):
    with clients_at(server, (0, 0), (400, 0)):
        page.open(server)
        page.wait_for_rows(2)
        for link in page.all("#client-rows .link"):
            link.click()
            assert [found.get_attribute("title") for found in
                    page.all(".client-marker.found")] == [link.text]
            assert page.one("tr.found .link") == link
            page.wait_for_text(".leaflet-tooltip:last-child", link.text)
        assert page.view()[:2] == [400, 0]
        page.press(ESCAPE)
        assert not page.all(".found")


def marks_around(page, server, x, z, zoom):
    """Which pixels have the colour of roads and cities."""
    page.resize(*PHONE)
    page.open(server, f"{x},{z},{zoom}")
    page.wait_for_tiles(9 - zoom)
    red, green, blue = page.map_pixels().transpose(2, 0, 1)
    return (red > 215) & (green > 205) & (blue < 220)


def test_a_road_across_open_country_shows_at_zoom_5(page, server):
    x, _, z = next(place["at"] for place in server.json("/v1/places?x=0&z=-20000")
                   if place["kind"] == "village")
    marks = marks_around(page, server, x, z, 5)
    assert max(marks.any(axis=0).mean(), marks.any(axis=1).mean()) > 0.5


def test_a_city_shows_at_zoom_1(page, server):
    x, _, z = server.json("/v1/locate?x=-6000&z=-20000")["nearest_city"]
    marks = marks_around(page, server, x, z, 1)
    row, column = marks.shape[0] // 2, marks.shape[1] // 2
    assert marks[row - 4:row + 4, column - 4:column + 4].sum() >= 20


def test_tiles_of_another_version_are_not_taken_from_a_cache(page, server):
    page.open(server)
    tile = page.one(".leaflet-tile").get_attribute("src").split(server.admin)[1]
    version = server.json("/v1/world")["version"]
    assert tile.endswith(f"?world={server.world}&version={version}")
    assert "immutable" in server.request(tile).headers["Cache-Control"]
    refusal = server.request(tile.replace(version, "0.1.0"))
    assert refusal.status == 404 and refusal.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("scale", [1.1, 1.25])
def test_no_lines_show_between_tiles(page, server, scale):
    page.resize(*PHONE, scale)
    page.open(server, "-18000,-41000,5")  # the open sea
    page.wait_for_tiles(4)
    blue = page.map_pixels()[..., 2]
    for axis in 0, 1:
        assert numpy.abs(numpy.diff(blue.mean(axis))).max() < 2


def test_a_phone_shows_everything_within_reach(page, server):
    page.resize(*PHONE)
    with clients_at(server, (0, 0)):
        page.open(server, "-1000000000,-1000000000,9&pick=0,-1000000000,-1000000000")
        page.wait_for_text("#place-command", "--at")
        page.wait_for_rows(1)
        assert page.one("#client-count").text.startswith("1 of")
        assert page.box("#client-count")["bottom"] < PHONE[1]
        assert page.script("return document.documentElement.scrollWidth") <= PHONE[0]
        assert page.script("""const card = document.querySelector('#place');
            return [card, ...card.querySelectorAll('*')].filter(e => e.scrollWidth > e.clientWidth)
                .map(e => e.outerHTML)""") == []
        buttons = [button for button in page.all("button, #fly, .leaflet-bar a")
                   if button.is_displayed()]
        assert len(buttons) >= 7
        assert all(min(button.size.values()) >= 44 for button in buttons)


def test_the_edge_of_the_world_offers_only_commands_that_the_client_takes(page, server):
    def refuses(at):
        return "--at" in run("sprawl", "capture", "--at", at, "--size", "bad").stderr

    reach = 1070000000
    page.open(server, f"{reach},0,9&pick=0,{reach},{-reach}")
    assert not refuses(page.wait_for_text("#place-command", r"--at (\S+)")[1])
    page.open(server, f"{reach},0,9&pick=0,{reach + 1},0")
    page.wait_for_text("#place-beyond", "too near the edge")
    assert not page.shows(".command") and refuses(f"{reach + 1},100,0")

    page.open(server, f"{WORLD_REACH},0,9")
    box = page.box("#map")
    page.click_at(box["right"] - 100, box["top"] + 200)
    page.wait_for_text("#notice", "the world ends")


def test_the_link_s_token_is_kept_for_the_tab_and_leaves_the_history(page):
    with Server(stderr=subprocess.PIPE) as server, server.process.stderr as log, \
            RawClient(server.stream):
        link = next(found for line in log if (found := re.search(r"http://\S+#token=(\S+)", line)))
        page.open(server, token="")
        page.wait_for_tiles(3)
        page.wait_for_text("#client-count", "^1 of")
        assert page.shows("#totals") and page.shows("#clients #token")
        assert not page.all("#client-rows tr") and page.driver.get_log("browser") == []

        for elsewhere in False, True:  # pasted over the open page, and opened anew
            if elsewhere:
                page.script("sessionStorage.clear()")
                page.driver.get("about:blank")
            page.driver.get(link[0])
            page.wait_for_rows(1)
            assert not page.shows("#token")
            assert link[1] not in str(page.driver.execute_cdp_cmd(
                "Page.getNavigationHistory", {})["entries"][-1]["url"])
        page.driver.refresh()
        page.wait_for_rows(1)


def test_a_wrong_token_is_hard_to_miss(page, server):
    page.open(server, token="", state="locked")
    page.wait_for_tiles(3)
    for wrong in "wrong", "wröng":
        page.one("#token").send_keys(wrong + ENTER)
        page.wait_for_text("#notice[role=alert]", "refused that token")
        assert "Wrong token" in page.one("#refusal").text
        assert page.driver.switch_to.active_element.get_attribute("aria-invalid") == "true"
    page.one("#token").send_keys(f" {TOKEN} {ENTER}")
    page.wait_for_text("#state", "serving")
    assert not page.shows("#notice") and not page.shows("#token")


def test_names_show_as_text_and_a_click_on_one_jumps_there(page, tmp_path):
    recipe = tmp_path / "markup.json"
    recipe.write_text('{"names": {"city_forms": ["<b>*</b>"]}}')
    with Server("--seed", "teardown", "--recipe", str(recipe), token=TOKEN) as server:
        x, _, z = server.json("/v1/world")["spawn"]
        city = next(place for place in server.json(f"/v1/places?x={x}&z={z}")
                    if place["kind"] == "city")
        page.open(server)
        label = page.one(".place-name .city")
        assert label.text == city["name"] and label.text.startswith("<b>")

        label.click()
        wait_until(lambda: page.view() == [*city["at"][::2], 6])
        assert not page.shows("#place")
