#let (heading, ..tables) = json(bytes(sys.inputs.sheet))
#set page(paper: "us-letter", margin: 12mm)
#set text(font: "Source Sans 3", size: 9pt)
#let title(one, size) = block(above: 8pt, below: 3pt)[
  #text(font: "Source Serif 4", weight: "bold", size: size, fill: rgb("#86201a"), one.title)
  #h(1fr) #one.aside
]
#title(heading, 20pt)
#for one in tables {
  title(one, 12pt)
  if one.rows.len() > 0 {
    table(
      columns: (auto,) + (1fr,) * (one.rows.first().len() - 1), align: center, stroke: none, inset: 2pt,
      ..one.rows.flatten().map(cell => table.cell(
        fill: if cell.fill != "" { rgb(cell.fill) },
        if cell.bold { strong(cell.text) } else { cell.text },
      )),
    )
  }
  if one.notes != "" { block(above: 3pt, emph(one.notes)) }
}
