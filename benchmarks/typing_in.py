"""What the two benchmarks of the page share."""

import sys

COMMAND = [sys.executable, "-m", "playaid"]
# Timed inside the browser: from the key to the frame after the new picture is in place.
TYPE_AND_WAIT = """(box, text) => new Promise((done) => {
    const start = performance.now(), watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => done((performance.now() - start) / 1000));
    });
    watcher.observe(document.getElementById("pages"), { childList: true });
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
})"""
