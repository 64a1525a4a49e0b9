"""playaid beside Typst and WeasyPrint: whole processes, taken in turn. See docs/speed.md."""

import compileall
import multiprocessing
import statistics
import sys
import tempfile
from pathlib import Path

from measure import Run, measure

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 7
HERE = Path(__file__).resolve().parent
PLAYAID = Path(sys.executable).with_name("playaid")
RATIOS = [
    ("playaid, 6", "WeasyPrint, 6", 0.15),
    ("playaid, 6", "Typst, 6", 3),
    ("playaid, 100", "Typst, 100", 0.75),
    ("playaid, 1,000", "playaid, 100", 11),
    ("playaid --help", "import click", 3),
    ("playaid publish", "WeasyPrint, same HTML", 3),
]


def commands(folder: Path) -> dict[str, list[object]]:
    import playaid
    import workloads

    compileall.compile_dir(playaid.__path__[0], quiet=1)  # as pip does when it installs

    def peer(name: str, data: Path) -> list[object]:
        return [sys.executable, HERE / f"peers/{name}.py", data, f"{HERE.parent}/fonts/"]

    games = {size: workloads.campaign(folder / str(size), size) for size in (6, 100, 1000)}
    post, html = workloads.post(folder)
    return {
        "playaid, 6": [PLAYAID, "build", games[6]],
        "Typst, 6": peer("with_typst", workloads.ready_made(games[6])),
        "WeasyPrint, 6": peer("with_weasyprint", games[6] / "sheets.json"),
        "playaid, 100": [PLAYAID, "build", games[100]],
        "Typst, 100": peer("with_typst", workloads.ready_made(games[100])),
        "playaid, 1,000": [PLAYAID, "build", games[1000]],
        "playaid --help": [PLAYAID, "--help"],
        "import click": [sys.executable, "-c", "import click"],
        "playaid publish": [PLAYAID, "publish", post],
        "WeasyPrint, same HTML": peer("weasyprint_alone", html),
    }


def main() -> None:
    runs: dict[str, list[Run]] = {}
    with tempfile.TemporaryDirectory() as inputs:
        # Prepared elsewhere, since a child's peak memory starts from its parent's.
        with multiprocessing.Pool(1) as pool:
            work = pool.apply(commands, [Path(inputs)])
        for _ in range(ROUNDS):
            for name, command in work.items():
                with tempfile.TemporaryDirectory() as empty:
                    runs.setdefault(name, []).append(measure([*map(str, command)], Path(empty)))
                if runs[name][-1].status:
                    sys.exit(f"{name} failed: {' '.join(map(str, command))}")
    median = {name: statistics.median(run.seconds for run in own) for name, own in runs.items()}
    print("| Run | Median | Fastest to slowest | Peak memory |\n|---|--:|--:|--:|")
    for name, own in runs.items():
        spread = f"{min(own).seconds:.3f} to {max(own).seconds:.3f} s"
        print(
            f"| {name} | {median[name]:.3f} s | {spread} | {max(r.megabytes for r in own):.0f} MB |"
        )
    print("\n| Ratio | Reached | Target | |\n|---|--:|--:|---|")
    for one, other, target in RATIOS:
        ratio = median[one] / median[other]
        verdict = "met" if ratio <= target else "missed"
        print(f"| {one} ÷ {other} | {ratio:.2f} | {target} | {verdict} |")


if __name__ == "__main__":
    main()
