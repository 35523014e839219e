// The sheets that printout.py fills.
#let data = json(bytes(sys.inputs.data))
#let (width, height, margin, overlap) = (data.width, data.height, data.margin, data.overlap).map(n => n * 1pt)
#set document(title: data.title, keywords: data.keyword, date: datetime.today())
#set page(width: width, height: height, margin: 0pt)
#set text(font: data.font, size: 7pt, fill: luma(35%))

// A cut runs down the middle of an overlap, and is marked in the margins at both of its ends.
#let marks(at, across) = for from in (4mm, (if across { width } else { height }) - margin + 1mm) {
  let start = if across { (from, at) } else { (at, from) }
  place(line(start: start, length: margin - 5mm, angle: if across { 0deg } else { 90deg }, stroke: 0.4pt))
}

#for (number, sheet) in data.sheets.enumerate(start: 1) {
  pagebreak(weak: true)
  let window = (width: width - 2 * margin, height: height - 2 * margin)
  place(dx: margin, dy: margin, box(clip: true, ..window, image(bytes(sheet.svg), format: "svg", ..window)))
  let inset = margin + overlap / 2
  if sheet.column > 1 { marks(inset, false) }
  if sheet.column < data.columns { marks(width - inset, false) }
  if sheet.row > 1 { marks(inset, true) }
  if sheet.row < data.rows { marks(height - inset, true) }
  if data.sheets.len() > 1 {
    place(bottom + center, dy: -5.5mm)[
      Sheet #number of #data.sheets.len(): row #sheet.row, column #sheet.column.
      Cut between the marks at the left and the top, and lay each cut edge on its neighbour's marks.
    ]
  }
}
