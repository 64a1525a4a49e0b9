"""Remakes what the docs show: the example PDFs, their pictures, and the JSON Schemas."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import playaid
import pypdfium2
from PIL import ImageOps

ROOT = Path(__file__).parent.parent
KEEP, OUTPUT, DOCS = ROOT / "examples/keep", ROOT / "output", ROOT / "docs"
GALLERY = {
    "classic": (KEEP, "screen.pdf", 1, {}),
    "ink-saver": (KEEP, "screen.pdf", 0, {"theme": "ink-saver", "orientation": "portrait"}),
    "large-print": (KEEP, "screen.pdf", 1, {"theme": "large-print"}),
    "descending": (ROOT / "examples/barrow", "screen.pdf", 1, {}),
    "inserts": (KEEP, "screen.pdf", 1, {"paper": "a4", "insert": "a5"}),
    "cards": (KEEP, "cards.pdf", 0, {"cards": "4x6"}),
}


def picture(pdf: Path, page: int, scale: float, target: Path) -> None:
    image = pypdfium2.PdfDocument(pdf.read_bytes())[page].render(scale).to_pil().convert("RGB")
    framed = ImageOps.expand(image, 2, "#b5aea6")
    framed.save(target, optimize=True)


def main() -> None:
    playaid.build(KEEP, OUTPUT)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(
            playaid.publish(ROOT / "examples/post/three-ways-to-hit.md", folder).files[0], OUTPUT
        )
    picture(OUTPUT / "screen.pdf", 0, 2, OUTPUT / "panel.png")
    picture(OUTPUT / "party.pdf", 1, 1.6, OUTPUT / "sheet.png")
    for name, (campaign, file, page, settings) in GALLERY.items():
        with tempfile.TemporaryDirectory() as folder:
            playaid.build(campaign, folder, **settings)
            picture(Path(folder, file), page, 1.3, DOCS / f"pictures/{name}.png")
    for kind in ("rule", "campaign"):
        schema = subprocess.check_output([sys.executable, "-m", "playaid", "schema", kind])
        (DOCS / f"schema/{kind}.json").write_bytes(schema)


if __name__ == "__main__":
    main()
