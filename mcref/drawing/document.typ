// The pages that document.py fills.
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, keywords: data.keyword, date: datetime.today())
#set page(paper: "a4", margin: (x: 20mm, y: 18mm), numbering: "1")
#set text(size: 10.5pt)
#set par(leading: 0.5em)

#let span(it) = {
  let words = it.text.replace(" ", "\u{a0}")
  if it.style == "track" { text(fill: rgb(it.colour), words) }
  else if it.style == "line name" {
    box(fill: rgb(it.colour), outset: (y: 1.5pt), text(fill: if it.is_dark { white } else { black }, words))
  }
  else if it.style == "strong" { strong(words) }
  else if it.style == "faint" { text(fill: luma(35%), words) }
  else if it.style == "alarm" { text(fill: rgb("#C01818"), strong(words)) }
  else { words }
}

#let row(it) = if "spans" in it {
  block(spacing: 0pt, height: 11.5pt, align(horizon, text(font: "DejaVu Sans Mono", size: 8.5pt, it.spans.map(span).join())))
} else {
  block(spacing: 0.6em, inset: (left: it.indent * 0.5em), it.text)
}

#for part in data.parts {
  pagebreak(weak: true)
  for (number, lines) in part.enumerate() {
    if number == 0 {
      heading(lines.remove(0).text)
    }
    block(breakable: lines.len() > 45, above: 1.6em, lines.map(row).join())
  }
}
