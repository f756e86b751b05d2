"""The static site in Chromium on a slow phone: a quarter of the CPU, and 10 Mbit/s. Run `make site` first.

python -m benchmarks.site_speed [--runs N] [--page-only]

DevTools' CPU throttling, which --page-only uses, leaves the workers at full speed. So by default the page's
whole processes are stopped for 15 ms in every 20.
"""

import argparse
import gzip
import shutil
import statistics
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.doubt.test_match import WAITING
from tests.browser.offline.serving import Files, file_server, shown
from tests.browser.steps import button, step_forward

SITE = Path("build/site")
BYTES_A_SECOND = 10e6 / 8


@cache
def compressed(path):
    return gzip.compress(path.read_bytes(), 6)


class SlowFiles(Files):
    """All connections share one line.

    Like GitHub Pages, it compresses, and lets files be kept for ten minutes.
    """

    line, sent = threading.Lock(), 0

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        content = compressed(path)
        self.send_response(200)
        headers = {
            "Content-Type": self.guess_type(path),
            "Content-Encoding": "gzip",
            "Cache-Control": "max-age=600",
        }
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for start in range(0, len(content), 16_384):
            with self.line:
                time.sleep(len(part := content[start : start + 16_384]) / BYTES_A_SECOND)
                SlowFiles.sent += len(part)
            with suppress(OSError):
                self.wfile.write(part)
        return None


def renderers():
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * ("--type=renderer" in " ".join(process.cmdline()))
    return found


@contextmanager
def slowed():
    processes, over = renderers(), threading.Event()

    def throttle():
        while not over.wait(0.005):
            for action, pause in (("suspend", 0.015), ("resume", 0)):
                for process in processes:
                    with suppress(psutil.Error):
                        getattr(process, action)()
                time.sleep(pause)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def visit(browser, url, figures, page_only):
    page = browser.new_page(viewport={"width": 390, "height": 844}, locale="en-US", reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.goto(url + "licences.txt")  # so that the page's process exists, to be slowed
    if page_only:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})

    @contextmanager
    def timed(name):
        began = time.monotonic()
        with nullcontext() if page_only else slowed():
            yield
        figures[f"{name}, s"].append(time.monotonic() - began)

    def play(level):
        card = shown(page).locator("[data-game=doubt]")
        card.get_by_label(f"Level {level}").check()
        button(card, "Play the computer").click()
        button(shown(page), "Ready").wait_for()

    def home():
        page.goto(url, wait_until="commit")
        button(page.frame_locator("#page"), "Play the computer").first.wait_for()

    SlowFiles.sent = 0
    with timed("the home page, first visit"):
        home()
    with timed("the rules, while Python loads"):
        shown(page).locator("[data-game=doubt] [data-link=rules]").click()
        shown(page).get_by_role("heading", name="Doubt Chess").first.wait_for()
        shown(page).wait_for_url("**/rules/*")
    shown(page).locator(".brand").click()
    with timed("from there to a match at level 2"):
        play(2)
    figures["downloaded by then, MB"].append(SlowFiles.sent / 1e6)
    page.wait_for_function("navigator.serviceWorker.controller")
    figures["downloaded in all, MB"].append(SlowFiles.sent / 1e6)
    page.goto(url + "licences.txt")
    with timed("a later visit, up to a match"):
        home()
        play(5)
    with timed("level 5's first answer, with loading"):
        button(shown(page), "Ready").click()
        shown(page).locator(".dc[data-state=move]").wait_for()
    for _ in range(5):
        if shown(page).locator(WAITING).get_attribute("data-state") != "move":
            break
        with timed("a hint"):
            button(shown(page), "Hint").click()
            shown(page).locator(".dc-advice, .advised").first.wait_for(state="attached")
        step_forward(shown(page))
        if shown(page).locator("dialog[open]").count():
            button(shown(page), "Lie anyway").click()
        with timed("level 5's answer"):
            shown(page).locator(WAITING).wait_for()
    figures["memory, MB"].append(max(process.memory_full_info().pss for process in renderers()) / 1e6)
    with timed("back to the home page"):
        shown(page).locator(".brand").click()
        shown(page).get_by_role("heading", name="My games").wait_for()
    page.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--page-only", action="store_true")
    args, figures = parser.parse_args(), defaultdict(list)
    print(f"all files, compressed: {sum(len(compressed(path)) for path in SITE.rglob('*.*')) / 1e6:.1f} MB")
    with sync_playwright() as playwright, file_server(SITE, SlowFiles) as (url, _):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for _ in range(args.runs):
            visit(browser, url, figures, args.page_only)
    for name, values in figures.items():
        print(
            f"{name}: {statistics.median(values):.1f} ({min(values):.1f}–{max(values):.1f}, {len(values)} "
            f"times)"
        )


if __name__ == "__main__":
    main()
