"""Typesets ready-made sheets with Jinja2 and WeasyPrint: sheets.json FONTS."""

import json
import sys
from pathlib import Path

from jinja2 import Template
from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration

here, fonts = Path(__file__).parent, FontConfiguration()
template = Template((here / "sheet.html").read_text(), autoescape=True)
css = CSS(string=(here / "sheet.css").read_text(), base_url=sys.argv[2], font_config=fonts)
for number, sheet in enumerate(json.loads(Path(sys.argv[1]).read_bytes())):
    page = HTML(string=template.render(sheet=sheet))
    page.write_pdf(f"{number}.pdf", stylesheets=[css], font_config=fonts)
