// The parts from which every game's sheet is made. Black and grey only.
// A grid lays a cell out again for each `auto` size, so what repeats is made of paragraphs.
#let job = json(bytes(sys.inputs.job))
#let grey = luma(85)
#let hairline = 0.4pt + luma(185)
#let dashes = (thickness: 0.4pt, dash: "dashed")  // where to cut

#let small(body) = text(size: 7pt, fill: grey, body)
#let bold(body, size: 1em) = text(weight: 600, size: size, body)
#let filled(body) = if not job.blank { body }
// What a player would otherwise write in pencil.
#let pencil(body) = if job.present_state and not job.blank { text(fill: luma(110), weight: 500, body) }
#let named(entry) = entry.name + if entry.origin == "starter" { super(typographic: false, size: 0.75em, baseline: -0.25em, text(weight: 400)[†]) }
#let rule = box(width: 1fr, height: 0.7em, stroke: (bottom: 0.5pt))

// The box that holds a pool's present value, the money or the notes. In a fillable PDF it is empty
// and is a link, which Python turns into a form field. Use it once for each id and character.
#let field(s, id, body, width: 42pt, height: 20pt) = {
  let frame = box.with(width: width, height: height, radius: 2pt, stroke: 0.55pt)
  if job.fillable { link("field:" + str(s.place) + "." + id, frame()) } else { frame(align(center + horizon, body)) }
}

#let section(title, note: none) = block(
  width: 100%, above: 11pt, inset: (bottom: 4pt), stroke: (bottom: 0.9pt), sticky: true,
  { text(weight: 700, size: 8pt, tracking: 0.6pt, upper(title)); h(1fr); small(note) },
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
#let heading(data, build, ..lines) = {
  let title = if job.blank {
    small[Name]; rule; v(16pt); small(build); rule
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

#let described(entry, aside, tight: false) = row(tight: tight)[
  #bold(named(entry)) #h(2pt) #small(aside) #if tight { h(2pt) } else { linebreak() } #entry.text
]

// Two columns of about equal length. They flow on to the next page under their heading again.
#let two-columns(heading, items, weight, show-item) = {
  let total = items.map(weight).sum(default: 0)
  let (left, used) = (0, 0)
  for item in items {
    if used + weight(item) / 2 <= total / 2 { left += 1 }
    used += weight(item)
  }
  block(above: 11pt, grid(
    columns: (1fr, 1fr), column-gutter: 18pt,
    grid.header(grid.cell(colspan: 2, heading)),
    items.slice(0, left).map(show-item).join(), items.slice(left).map(show-item).join(),
  ))
}
#let height(entry) = 2 + calc.ceil(entry.text.len() / 60)

#let attribute-grid(s, ids, title: "Attributes", columns: 4, asides: (:)) = {
  let cell(id) = {
    let (attribute, terms) = (s.attributes.at(id), s.terms.at(id))
    block({
      bold(attribute.label, size: 9.5pt)
      h(1fr)
      bold(size: 15pt, if job.blank or terms == () { hide[0] } else { attribute.text })
    })
    v(4pt)
    small(if job.blank [#terms.at(0, default: "") \ #hide[0]] else {
      terms.map(box).join(" ")
      if id in asides { linebreak(); asides.at(id) }
    })
  }
  section(title, note: filled[Each total is the sum of the lines under it.])
  grid(
    columns: (1fr,) * columns,
    inset: (x, y) => (y: 5.5pt, left: if x > 0 { 10pt } else { 0pt }, right: if x < columns - 1 { 10pt } else { 0pt }),
    stroke: (x, y) => (bottom: hairline, left: if x > 0 { hairline }),
    ..ids.map(cell),
  )
}

// A box to pencil a pool into.
#let pool-panel(s, id, note: none) = {
  let pool = s.pools.at(id)
  let now = field(s, id, if pool.current < pool.max { pencil[#pool.current] })
  panel(pool.label, note, align(right, bold(size: 16pt, [#box(baseline: 4pt, now) \/ #if job.blank { h(45pt) } else { pool.max }])))
}

#let panels(columns, ..cells) = { v(11pt); grid(columns: columns, rows: 56pt, column-gutter: 6pt, ..cells) }

// The sheet's lines under these headings, as entries.
#let entries(s, ..titles) = s.lines.filter(it => it.section in titles.pos()).map(it => it + (name: it.label, cost: ""))

// These attributes as (label, total), for a card.
#let totals(s, ..ids) = ids.pos().map(id => s.attributes.at(id)).map(it => (it.label, it.text))

// The sheet's lines under one heading, in two columns. A blank sheet has ruled lines instead.
#let lines-of(s, title, note: none, blank-lines: 3) = {
  let found = entries(s, title)
  if job.blank { section(title, note: note); ruled-lines(blank-lines) } else if found != () {
    two-columns(section(title, note: note), found, height, it => {
      row[#bold(named(it)) \ #it.text #if it.sources != "" [\ #small(it.sources)]]
    })
  }
}

#let reminders(rules) = block(above: 12pt, breakable: false, stack(spacing: 8pt, ..rules.chunks(3).map(three => stack(
  dir: ltr, spacing: 14pt,
  ..three.map(((title, words)) => block(width: (100% - 28pt) / 3)[#bold(title, size: 7.5pt) \ #small(words)]),
))))

#let notes(data) = for (title, words) in (("Notes", data.notes), ("GM notes", data.gm_notes)) {
  if title == "Notes" and job.fillable {
    section(title)
    block(above: 6pt, field(data, "notes", none, width: 100%, height: 110pt))
  } else if words != "" {
    section(title)
    block(inset: (top: 6pt), words)
  }
}

// The notes, lines to write on, and the rules worth a reminder.
#let ending(s, rules) = {
  if job.fillable { section("Money"); block(above: 6pt, field(s, "money", none, width: 70pt)) }
  notes(s)
  if s.notes == "" and s.gm_notes == "" and not job.fillable { section("Notes") }
  lines-to-the-foot
  reminders(rules)
}

// A name for a corner of a page. It is printed in full elsewhere.
#let short(words) = if words.clusters().len() > 28 { words.clusters().slice(0, 28).join() + "…" } else { words }
#let starter-note = [† Starter content: these numbers are arpdesk’s, not the publisher’s.]

// Cards to cut out, each at least `least` high. One that would be higher than `most` comes after
// the others, as wide as the page, and flows on.
#let cut-outs(cards, columns, least, most) = context {
  let inset = 9pt
  let width = (page.width - 72pt) / columns - 2 * inset
  let sized = cards.map(card => (card, measure(block(width: width, card)).height))
  let cell((card, height)) = grid.cell(breakable: false, {
    block(width: width, card)
    if height < least { v(least - height) }
  })
  grid(columns: (1fr,) * columns, inset: inset, stroke: dashes, ..sized.filter(it => it.last() <= most).map(cell))
  for (card, _) in sized.filter(it => it.last() > most) {
    block(width: 100%, above: 9pt, inset: inset, stroke: dashes, card)
  }
}

// The face of a card for an ability or a thing.
#let play-card(corner, entry, cost: "") = {
  block(small(corner))
  block(above: 7pt, bold(size: 12pt, named(entry)))
  block(width: 100%, inset: (top: 7pt, bottom: if cost == "" { 0pt } else { 6pt }), stroke: (bottom: 0.9pt), text(weight: 500, cost))
  block(above: 8pt, text(size: 9.5pt, entry.text))
}

// One character's pages, numbered by themselves.
#let pages(data, place, body) = {
  let last = label("last-page-" + str(place))
  let owner = if job.blank { () } else { (data.name, job.campaign).filter(part => part != "").map(short) }
  if owner.join(default: "").len() > 36 { owner = owner.slice(0, 1) }
  set page(margin: (x: 36pt, top: 34pt, bottom: 40pt), footer: context small((
    (..owner, "arpdesk").join(" · "),
    filled(starter-note),
    [Page #counter(page).display() of #counter(page).at(last).first()],
  ).join(h(1fr))))
  counter(page).update(1)
  body
  [#metadata(none)#last]
}
