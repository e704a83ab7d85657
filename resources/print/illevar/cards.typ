// Illevar's cards, at poker size. A card shows its own numbers, as it may pass to another player.
#import "/common.typ": *
#import "/poker.typ": card-height, card-width

// The frame keeps 9 pt from the cut, so a cut that strays a little spoils nothing.
#let (width, height) = (card-width - 18pt, card-height - 18pt)
#let inner = width - 16pt

#let effects(face) = face.effects.map(((before, strong, after)) => [#before#bold(strong)#after]).join(linebreak())
#let words(face) = {
  set align(center)
  set par(leading: 0.5em)
  effects(face)
  if face.text != "" { block(above: 0.9em, text(size: 0.85em, fill: grey, prose(face.text))) }
}

// The largest type in which the words fit, with the height of the picture above them.
#let fit(face) = if face.text.len() < 1500 {
  ((11pt, 88pt), (9pt, 88pt), (8pt, 50pt), (6.5pt, 50pt)).find(((size, art)) => (
    measure(block(width: inner, text(size: size, words(face)))).height <= height - art - 72pt
  ))
}
#let is-cut-short(face) = fit(face) == none or face.name.clusters().len() > 28

#let cost(points) = box(width: 24pt, height: 24pt, {
  place(polygon(fill: black, (12pt, 0pt), (24pt, 12pt), (12pt, 24pt), (0pt, 12pt)))
  align(center + horizon, text(fill: white, weight: 700, size: if points > 99 { 5pt } else { 11pt }, str(points)))
})

#let picture(svg, art) = block(width: inner, height: art, radius: 5pt, fill: luma(236), {
  place(center + horizon, dy: -3pt, circle(radius: art * 0.38, fill: white))
  place(center + horizon, dy: -3pt, image(bytes(svg), format: "svg", width: art * 0.52))
})

#let card(s, face) = context {
  let fitted = fit(face)
  let (size, art) = if fitted == none { (8pt, 50pt) } else { fitted }
  let name = named(face + (name: short(face.name)))
  let type = face.type + if face.kind in ("weapon", "armor") { " " + face.kind }
  place(dx: 9pt, dy: 9pt, block(width: width, height: height, radius: 8pt, inset: 8pt, stroke: if face.is_plus { 2.4pt } else { 0.8pt }, {
    if face.cost != none { place(dy: -2pt, cost(face.cost)) }
    let indent = if face.cost == none { 0pt } else { 29pt }
    place(dx: indent, block(width: inner - indent, height: 20pt, align(horizon, bold(name, size: if face.name.len() > 15 { 8.5pt } else { 13pt }))))
    place(dy: 26pt, picture(s.pictures.at(face.picture), art))
    place(top + center, dy: art + 19pt, box(fill: white, stroke: 0.6pt, radius: 4pt, inset: (x: 6pt, y: 4pt), bold(type, size: 8pt)))
    place(dy: art + 37pt, block(width: inner, height: height - art - 72pt, align(center + horizon, text(size: size, {
      if fitted == none [Its words are too long for a card. They follow the cards.] else { words(face) }
    }))))
    place(bottom, block(width: inner, inset: (top: 5pt), stroke: (top: hairline), {
      block(text(size: 8pt)[#face.aim#if face.aim == "" { hide[A] } #h(1fr) #if face.is_plus { bold[“+” form] }])
      block(above: 4pt, text(size: 5.5pt, fill: grey)[#directed(short(s.name)) #h(1fr) #if face.origin == "starter" [† arpdesk’s numbers]])
    }))
  }))
}

// The cards themselves, and the whole words of any that has no room for them.
#let deck(s, faces) = (
  cards: faces.map(face => card(s, face)),
  sequel: context for face in faces.dedup().filter(is-cut-short) {
    row[#bold(named(face)) \ #effects(face) #parbreak() #prose(face.text)]
  },
)
