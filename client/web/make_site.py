"""Usage: make_site.py SITE SERVED_PAGE TEMPLATE FILE...

Copies the files to SITE/play under names that hold their hashes, so that they may be cached for
ever, and writes the two pages that name them: the static site's and the server's.
"""
import hashlib
import json
import shutil
import sys
from pathlib import Path
from string import Template

HASH_DIGITS = 16
# The page makes a world of its own if it is told where these are.
STATIC_ONLY = {"worker.js", "world-module.wasm"}


def publish(file: Path, site: Path) -> str:
    """Returns the copy's address, relative to the page."""
    content = file.read_bytes()
    url = f"play/{file.stem}-{hashlib.sha256(content).hexdigest()[:HASH_DIGITS]}{file.suffix}"
    (site / url).write_bytes(content)
    return url


def fill(template: Path, files: list[Path], urls: dict[Path, str]) -> str:
    """$main_js becomes the address of main.js, and $files a list of them all."""
    listing = {file.name: {"url": urls[file], "bytes": file.stat().st_size} for file in files}
    links = {file.name.replace(".", "_"): urls[file] for file in files}
    return Template(template.read_text("utf-8")).substitute(links, files=json.dumps(listing))


def main() -> None:
    site, served_page, template, *files = map(Path, sys.argv[1:])
    shutil.rmtree(site, ignore_errors=True)
    (site / "play").mkdir(parents=True)
    urls = {file: publish(file, site) for file in files}

    served = [file for file in files if file.name not in STATIC_ONLY]
    (site / "index.html").write_text(fill(template, files, urls), "utf-8")
    served_page.write_text(fill(template, served, urls), "utf-8")


if __name__ == "__main__":
    main()
