"""From saving a house pack until the practice table has reloaded and answers with the changed rule."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import Row, same_answer

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.fixtures import launch_chromium
from support.manual import ROOT
from support.server import Server
from support.table import Table

VERSION = "globalThis.game?.ready && game.modules.get('seneschal').version"
REQUEST = {"rule": "opposed.contest", "input": {"rival": [0]}, "dice": [1, 1, 6, 6]}


def run(quick: bool) -> Iterator[Row]:
    source = (ROOT / "examples/opposed.py").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        pack = Path(folder, "opposed.py")
        pack.write_text(source, encoding="utf-8")
        server = Server(Path(folder), "--packs", folder).start()
        try:
            seat, seconds = Table(launch_chromium(playwright), server).seat("player1"), []
            for _round in range(3 if quick else 11):
                # A text that the build's cache has never seen.
                mark, old = time.time_ns() % 10**12, seat.js(VERSION)
                start = time.perf_counter()
                pack.write_text(source.replace("margin=margin", f"mark={mark}"), encoding="utf-8")
                seat.page.wait_for_function(f"(old) => ({VERSION} || old) !== old", arg=old, polling=10)
                same_answer({"saved": mark, "answered": seat.api("resolve", REQUEST)["mark"]})
                seconds.append(time.perf_counter() - start)
        finally:
            server.kill()
    yield Row(
        "Saving a pack, until the practice table rolls the new rule", statistics.median(seconds), "s", target="2 s"
    )
