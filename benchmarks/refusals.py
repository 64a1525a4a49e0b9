"""How long playaid takes, and how much memory, to refuse input that is past a limit."""

import io
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
from measure import measure

HEADER = "name,strength,ac,weapon,attack_bonus,damage\n"
ATTACK = 'kind = "attack"\ntitle = "T"\n[[band]]\nmargin = "{}"\ndamage = "{}"\n'
GRID = """kind = "grid"
title = "T"
formula = "a"
rows = { name = "a", range = "1..500" }
columns = { name = "b", range = "1..500" }
"""


def far_cell() -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(HEADER.strip().split(","))
    book.active.cell(1_000_000, 16_000, "x")
    book.save(out)
    return out.getvalue()


def zip_bomb() -> bytes:
    out = io.BytesIO()
    archive = zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED)
    with archive, archive.open("xl/sharedStrings.xml", "w") as entry:
        for _ in range(1000):
            entry.write(b" " * 10**6)
    return out.getvalue()


def cases() -> Iterator[tuple[str, str, str | bytes]]:
    for damage in ("999999d6", "50d20kh25", "d100*d100*d100*d100", "(" * 90 + "1" + ")" * 90):
        yield f"damage {damage[:20]}", "rule.toml", ATTACK.format("..", damage)
    yield "a band to 99,999,999", "rule.toml", ATTACK.format("..99999999", "1")
    yield "a 500 × 500 grid", "rule.toml", GRID
    yield "a rule that extends itself", "rule.toml", 'extends = "rule.toml"'
    yield "a 20 MB rule", "rule.toml", "#" * 20_000_000
    for count in (10_001, 50_000, 160_000):
        rows = (f"N{number},12,12,Axe,1,d6\n" for number in range(count))
        yield f"{count:,} characters", "party", HEADER + "".join(rows)
    yield "4 million commas", "party", HEADER + "," * 4_000_000
    yield "one cell in row 1,000,000", "party", far_cell()
    yield "a spreadsheet that unpacks to 1 GB", "party", zip_bomb()


for name, file, content in cases():
    with tempfile.TemporaryDirectory() as folder:
        files = {
            "campaign.toml": 'rules = ["rule.toml"]\nparty = "party"',
            "rule.toml": 'extends = "margin-wounds"',
            "party": HEADER + "A,12,12,Axe,1,d6",
            file: content,
        }
        for path, data in files.items():
            Path(folder, path).write_bytes(data.encode() if isinstance(data, str) else data)
        run = measure([sys.executable, "-m", "playaid", "build"], Path(folder))
    print(f"{name:<36} status {run.status}  {run.seconds:.2f} s  {run.megabytes:.0f} MB")
