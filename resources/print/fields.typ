// What each form field shows until it is edited, as one small page for each field.
#set text(font: "Inter", features: (calt: 0))
#set par(leading: 0.5em)

#let number(field) = context {
  let words = text(size: field.size * 1pt, weight: 500, field.text)
  let fit = calc.min(1, (field.width - 4) * 1pt / calc.max(measure(words).width, 1pt))
  place(center + horizon, text(size: field.size * fit * 1pt, weight: 500, field.text))
}

#let notes(field) = context {
  let (width, height) = ((field.width - 8) * 1pt, (field.height - 8) * 1pt)
  let line(words) = block(width: 100%, spacing: 0.5em, text(
    // A paragraph runs the way that its first letter does.
    dir: if words.contains(regex("^\P{L}*[\p{Arabic}\p{Hebrew}]")) { rtl } else { ltr },
    if words.trim() == "" { hide[0] } else { words },
  ))
  let at(size) = block(width: width, text(size: size * 1pt, field.text.split("\n").map(line).join()))
  let size = (field.size, 9, 7.5, 6).dedup().find(size => measure(at(size)).height <= height)
  place(dx: 4pt, dy: 4pt, at(if size == none { 7.5 } else { size }))
  if size == none {
    place(bottom, block(width: 100%, inset: 4pt, fill: luma(235), text(size: 7pt)[
      The notes go on. Click here and scroll to read them all.
    ]))
  }
}

#for field in json(bytes(sys.inputs.fields)) {
  page(width: field.width * 1pt, height: field.height * 1pt, margin: 0pt, fill: none, {
    if field.is_notes { notes(field) } else { number(field) }
  })
}
