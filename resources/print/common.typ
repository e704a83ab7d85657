// The parts from which every game's sheet is made. Black and grey only.
#let job = json(bytes(sys.inputs.job))
#let grey = luma(85)
#let hairline = 0.4pt + luma(185)

#let small(body) = text(size: 7pt, fill: grey, body)
#let bold(body, size: 1em) = text(weight: 600, size: size, body)
#let filled(body) = if not job.blank { body }
// What a player would otherwise write in pencil.
#let pencil(body) = if job.wear and not job.blank { text(fill: luma(110), weight: 500, body) }
#let named(entry) = entry.name + if entry.origin == "starter" { super(typographic: false, size: 0.75em, baseline: -0.25em, text(weight: 400)[†]) }
#let rule = box(width: 1fr, height: 0.7em, stroke: (bottom: 0.5pt))

#let section(title, note: none) = block(
  width: 100%, above: 11pt, inset: (bottom: 4pt), stroke: (bottom: 0.9pt), sticky: true,
  grid(
    columns: (auto, 1fr), column-gutter: 10pt, align: (bottom, right + bottom),
    text(weight: 700, size: 8pt, tracking: 0.6pt, upper(title)), small(note),
  ),
)

// Boxes to tick, in groups of five. The first `marked` are struck through.
#let boxes(count, marked: 0, size: 10pt, radius: 2pt) = {
  set par(leading: 2pt)
  for place in range(count) {
    box(width: size, height: size, radius: radius, stroke: 0.55pt, if place < marked {
      pencil(std.place(line(start: (20%, 80%), end: (80%, 20%), stroke: 0.9pt + luma(110))))
    })
    h(if calc.rem(place, 5) == 4 { 4.5pt } else { 1.6pt }, weak: true)
  }
}

#let panel(title, note, body) = grid.cell(block(
  width: 100%, height: 56pt, inset: 7pt, radius: 4pt, stroke: 1pt,
  { bold(title); h(1fr); small(note); v(1fr); body; v(2pt) },
))

#let ruled-lines(count) = for _ in range(count) {
  block(width: 100%, height: 19pt, stroke: (bottom: hairline))
}

// As many lines to write on as the page has room for.
#let lines-to-the-foot = block(height: 1fr, width: 100%, layout(room => {
  ruled-lines(calc.floor(room.height / 19pt))
}))

#let row(body, tight: false) = block(
  width: 100%, inset: (y: if tight { 3pt } else { 4.5pt }), stroke: (bottom: hairline), body,
)

#let portrait(data, size) = box(radius: 4pt, clip: true, stroke: 0.6pt, image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image width='1' height='1' "
      + "preserveAspectRatio='xMidYMid slice' href='data:image/jpeg;base64," + data + "'/></svg>",
  ),
  format: "svg", width: size,
))

// The name and summary, beside labelled lines such as Player and Campaign.
#let heading(data, ..lines) = {
  let title = if job.blank {
    small[Name]; rule; v(16pt); small[Level, Lineage and Class]; rule
  } else {
    text(size: if data.name.len() > 40 { 13pt } else { 25pt }, weight: 700, data.name)
    v(8pt, weak: true)
    text(size: 11pt, data.summary)
  }
  let line((label, value)) = (small(label), if job.blank or value in ("", none) { rule } else { value })
  let all = (("Player", data.player), ("Campaign", job.campaign)) + lines.pos()
  let picture = if data.portrait != "" { (pad(right: 10pt, portrait(data.portrait, 50pt)),) } else { (none,) }
  grid(
    columns: (auto, 1fr, 14pt, 195pt), align: bottom,
    ..picture, title, none,
    grid(columns: (46pt, 1fr), row-gutter: 7pt, align: top, ..all.map(line).flatten()),
  )
}

#let notes(data) = for (title, words) in (("Notes", data.notes), ("GM notes", data.gm_notes)) {
  if words != "" {
    section(title)
    block(inset: (top: 6pt), words)
  }
}

// One character's pages, numbered by themselves.
#let pages(data, place, body) = {
  let last = label("last-page-" + str(place))
  let brief(words) = if words.clusters().len() > 28 { words.clusters().slice(0, 28).join() + "…" } else { words }
  let owner = if job.blank { () } else { (data.name, job.campaign).filter(part => part != "").map(brief) }
  set page(margin: (x: 36pt, top: 34pt, bottom: 40pt), footer: context small(grid(
    columns: (auto, 1fr, auto), align: (left, center, right),
    (..owner, "arpdesk").join(" · "),
    filled[† Starter content: these numbers are arpdesk’s, not the publisher’s.],
    [Page #counter(page).display() of #counter(page).at(last).first()],
  )))
  counter(page).update(1)
  body
  [#metadata(none)#last]
}
