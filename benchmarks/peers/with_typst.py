"""Typesets ready-made sheets with Typst: sheets.json FONTS."""

import json
import sys
from pathlib import Path

import typst

template = Path(__file__).with_name("sheet.typ")
compiler = typst.Compiler(template, font_paths=[sys.argv[2]], ignore_system_fonts=True)
for number, sheet in enumerate(json.loads(Path(sys.argv[1]).read_bytes())):
    compiler.compile(output=f"{number}.pdf", sys_inputs={"sheet": json.dumps(sheet)})
