// Cards to cut out, at the size of poker cards. Text that is too long for one is set smaller.
#let data = json(bytes(sys.inputs.data))
#let (width, height) = (63mm, 88mm)
#let (across, down) = (calc.floor((data.width - 12) * 1mm / width), calc.floor((data.height - 12) * 1mm / height))
#set document(title: data.title, keywords: data.keyword, date: datetime.today())
#set page(width: data.width * 1mm, height: data.height * 1mm, margin: 0pt)
#set text(font: data.font)

#let face(card, size) = block(width: width - 9mm, {
  set text(size: size)
  block(width: 100%, inset: 0.55em, radius: 3pt, fill: rgb(card.colour), {
    set text(fill: white)
    text(size: 1.25em, weight: "bold", card.name)
    linebreak()
    text(size: 0.8em, upper(card.kind))
  })
  par(card.text)
})

#let card(it) = box(width: width, height: height, inset: 4.5mm, stroke: 0.3pt + luma(55%), context {
  let size = 11pt
  while size > 2pt and measure(face(it, size)).height > height - 16mm { size *= 0.93 }
  face(it, size)
  place(bottom, text(size: 7pt, fill: luma(35%), it.by))
})

#for cards in data.cards.chunks(across * down) {
  pagebreak(weak: true)
  let corner = (dx: (data.width * 1mm - across * width) / 2, dy: (data.height * 1mm - down * height) / 2)
  place(..corner, grid(columns: across, ..cards.map(card)))
}
