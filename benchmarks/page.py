"""From a keystroke in the page to the new pages on screen, for a party of six."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads
from playwright.sync_api import sync_playwright

CHANGED = """before => {
    const page = document.querySelector("#preview img");
    return page && page.src != before && page.complete;
}"""

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    game = workloads.campaign(Path(folder, "game"), 6)
    command = [sys.executable, "-m", "playaid", "serve", game, "--port", "0", "--no-browser"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(server.stdout.readline().split()[3])
        times = []
        for bonus in range(10, 25):
            before = page.locator("#preview img").first.evaluate("page => page.src")
            page.wait_for_timeout(1000)
            start = time.perf_counter()
            page.get_by_label("To hit, row 2", exact=True).fill(str(bonus))
            page.wait_for_function(CHANGED, arg=before)
            times.append(time.perf_counter() - start)
    finally:
        server.terminate()
print(f"median {statistics.median(times):.2f} s, from {min(times):.2f} to {max(times):.2f} s")
