"""The dashboard, in headless Chromium."""
import os
import re
import shutil

import pytest

from harness import Server, wait_until
from raw_client import RawClient, square

pytestmark = pytest.mark.full
SEED = '<img src=x onerror="document.title=1">'


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, server):
        self.driver.get(f"http://{server.admin}/")

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return wait_until(lambda: self.all(selector))[0]

    def wait_for_text(self, selector, pattern):
        return wait_until(lambda: re.search(pattern, self.one(selector).text))

    def wait_for_tiles(self, level):
        wait_until(lambda: self.all(f".leaflet-tile-loaded[src^='v1/chunks/{level}/']") and not
                   self.all(".leaflet-tile:not(.leaflet-tile-loaded), .leaflet-zoom-anim"))


@pytest.fixture
def page():
    from selenium import webdriver  # only `make test-full` installs it
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "window-size=1280,800", *(["no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument("--" + flag)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield Page(driver)


def test_the_map_shows_the_world_its_clients_and_a_chunk(page):
    with Server("--seed", SEED) as server, RawClient(server.stream) as client:
        x, y, z = server.json("/v1/world")["spawn"]
        client.move_to(x, y, z)
        page.open(server)
        page.wait_for_text("#state", "serving")
        assert page.one("#seed").get_attribute("textContent") == SEED and not page.all("#seed *")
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

        wait_until(lambda: client.fetch(square(9, 1)) and
                   re.search(r"(?s)[1-9]\d* sent.*s median.*iB/s stream", page.one("#charts").text))
        page.one("#client-rows .remove").click()
        assert client.goodbye()[0] == 4
        wait_until(lambda: not page.all(".client-marker"))

        loaded = page.driver.execute_script(
            "return performance.getEntriesByType('resource').map(entry => entry.name)")
        assert all(url.startswith(f"http://{server.admin}/") for url in loaded)
        assert page.driver.get_log("browser") == []
    page.wait_for_text("#state", "unreachable")


def test_tiles_that_a_busy_server_refused_come_later(page):
    with Server("--threads", 1, "--max-http-connections", 8) as server:
        page.open(server)
        page.wait_for_tiles(3)
        assert server.json("/v1/stats")["refused"]["http_busy"]


def test_the_page_asks_for_the_token(page):
    with Server(env={"SPRAWL_ADMIN_TOKEN": "s3cret"}) as server:
        page.open(server)
        page.wait_for_text("#sign-in-hint", "SPRAWL_ADMIN_TOKEN")
        page.one("#token").send_keys("wrong\n")
        page.wait_for_text("#sign-in-hint", "refused")
        page.one("#token").send_keys("s3cret\n")
        page.wait_for_text("#state", "serving")
