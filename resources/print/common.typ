// The parts from which every game's sheet is made. Black and grey only.
// A grid lays a cell out again for each `auto` size, so what repeats is made of paragraphs.
#let job = json(bytes(sys.inputs.job))
#let needs = json(bytes(sys.inputs.needs))
#let grey = luma(85)
#let hairline = 0.4pt + luma(185)
#let dashes = (thickness: 0.4pt, dash: "dashed")  // where to cut

#let small(body) = text(size: 7pt, fill: grey, body)
#let bold(body, size: 1em) = text(weight: 600, size: size, body)
#let filled(body) = if not job.blank { body }
// What a player would otherwise write in pencil.
#let pencil(body) = if job.present_state and not job.blank { text(fill: luma(110), weight: 500, body) }
// Whether any of these sections was chosen.
#let shows(..ids) = ids.pos().any(id => id in job.sections)

// Text runs in the direction of its first letter.
#let is-rtl(words) = needs.rtl and words.contains(regex("^\\P{L}*[\u{590}-\u{8ff}\u{fb1d}-\u{fdff}\u{fe70}-\u{fefc}]"))
#let leftward = text.with(dir: rtl, features: (calt: 1, ccmp: 1))
#let directed(words) = if is-rtl(words) { leftward(words) } else { words }
// What a user wrote, in which each paragraph has its own direction and starts at its own margin.
#let prose(words) = if needs.rtl {
  for line in words.split("\n") {
    let paragraph = block(width: 100%, above: 0.55em, align(start, par(if line == "" { sym.space.nobreak } else { line })))
    if is-rtl(line) { leftward(paragraph) } else { paragraph }
  }
} else { words }

#let named(entry) = directed(entry.name) + if entry.origin == "starter" { super(typographic: false, size: 0.75em, baseline: -0.25em, text(weight: 400)[†]) }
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

// A low frame, with its title and a note at the left.
#let panel(title, note, body) = block(width: 100%, height: 100%, inset: (x: 7pt), radius: 4pt, stroke: 1pt, {
  place(left + horizon, { bold(title); if note != none { linebreak(); small(note) } })
  place(right + horizon, body)
})

// A frame with a number at its left, and cells in which to pencil each new total after it.
#let tally(body, columns, rows) = block(width: 100%, height: 100%, radius: 4pt, stroke: 1pt, {
  let start = 120pt
  for x in range(columns) {
    place(dx: start + (100% - start) * x / columns, line(angle: 90deg, length: 100%, stroke: hairline))
  }
  for y in range(1, rows) {
    place(dx: start, dy: 100% * y / rows, line(length: 100% - start, stroke: hairline))
  }
  block(width: start, height: 100%, inset: (x: 7pt, y: 6pt), body)
})

#let ruled-lines(count, sticky: false) = for _ in range(count) {
  block(width: 100%, height: 19pt, sticky: sticky, stroke: (bottom: hairline))
}

// As many lines to write on as the page has room for.
#let lines-to-the-foot = block(height: 1fr, width: 100%, layout(room => {
  ruled-lines(calc.floor(room.height / 19pt))
}))

// Only a row with a long text may be split between pages.
#let is-long(entry) = entry.name.len() + entry.text.len() + entry.at("sources", default: "").len() > 500
#let row(body, tight: false, breakable: true) = block(
  width: 100%, inset: (y: if tight { 3pt } else { 4.5pt }), stroke: (bottom: hairline), breakable: breakable, body,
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
    text(size: if data.name.len() > 40 { 13pt } else { 25pt }, weight: 700, directed(data.name))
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

#let described(entry, aside, tight: false) = row(tight: tight, breakable: is-long(entry))[
  #bold(named(entry)) #h(2pt) #small(aside) #if tight { h(2pt) } else { linebreak() } #directed(entry.text)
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

#let attribute-grid(s, ids, title: "Attributes", columns: 4, asides: (:)) = if shows("attributes") {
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
    inset: (x, y) => (y: 4.5pt, left: if x > 0 { 10pt } else { 0pt }, right: if x < columns - 1 { 10pt } else { 0pt }),
    stroke: (x, y) => (bottom: hairline, left: if x > 0 { hairline }),
    ..ids.map(cell),
  )
}

#let beside(left, right) = grid(columns: 2, column-gutter: 4pt, align: horizon, left, right)

// A pool's present value over its maximum.
#let out-of(s, pool, size: 15pt, width: 38pt) = {
  let now = field(s, pool.id, width: width, height: 19pt, if pool.current != pool.at("full", default: pool.max) { pencil[#pool.current] })
  bold(size: if pool.max > 9999 { 8pt } else if pool.max > 999 { 12pt } else { size }, beside(now, [\/ #if job.blank { h(24pt) } else { pool.max }]))
}

// A pool with room for an evening of pencil.
#let pool-panel(s, id, note: none, columns: 7, rows: 3) = tally({
  bold(s.pools.at(id).label)
  if rows > 2 { block(above: 5pt, out-of(s, s.pools.at(id))) } else { place(bottom, dy: 1pt, out-of(s, s.pools.at(id))) }
  if note != none { place(if rows > 2 { bottom } else { top + right }, dy: 1pt, small(note)) }
}, columns, rows)

// A pool of few points, which has boxes to tick. A form field or many points make it a number.
#let points-panel(s, id, most, marked, title: auto, note: none, ..style) = {
  let pool = s.pools.at(id)
  let count = if job.blank { most } else { pool.max }
  let body = if job.fillable or count > most { out-of(s, pool, size: 12pt, width: 26pt) } else if count == 0 { small[none] } else {
    let ten(first) = block(boxes(calc.min(10, count - first), marked: marked - first, ..style))
    grid(row-gutter: 2pt, align: left, ..range(0, count, step: 10).map(ten))
  }
  panel(if title == auto { pool.label } else { title }, note, body)
}

// The character's state and the names of its conditions.
#let state-of(s) = (s.state_text, ..s.conditions.map(it => it.name).filter(name => name not in s.state_text)).filter(it => it != "").join(", ", default: "")
#let condition-entries(s) = if job.present_state and not job.blank {
  s.conditions.map(it => (
    name: it.name + if it.giver != "" { " from " + it.giver }, cost: it.lasts, text: it.text, origin: "",
  ))
} else { () }
#let fits-a-panel(s) = state-of(s).len() <= 110

#let conditions-panel(s, title, note: none) = block(width: 100%, height: 100%, inset: (x: 7pt, y: 6pt), radius: 4pt, stroke: 1pt, {
  bold(title); h(1fr); small(note)
  block(above: 6pt, pencil(if fits-a-panel(s) { state-of(s) } else [See “Conditions now”.]))
})

// What each present condition does.
#let conditions(s) = if shows("pools") and job.present_state and (s.conditions != () or not fits-a-panel(s)) {
  two-columns(section("Conditions now"), condition-entries(s), height, it => described(it, it.cost, tight: true))
  if not fits-a-panel(s) { row(pencil(state-of(s))) }
}

#let panels(columns, height: 60pt, above: 5pt, ..cells) = if shows("pools") {
  block(above: above, grid(columns: columns, rows: height, column-gutter: 5pt, ..cells))
}

// The first row of every sheet: the character's life, and its conditions.
#let vitals(s, id, note: none, title: "Conditions", title-note: none, height: 60pt) = panels(
  (2fr, 1fr), above: 11pt, height: height, pool-panel(s, id, note: note), conditions-panel(s, title, note: title-note),
)

#let money(s, ..size) = field(s, "money", ..size, filled(bold[#s.money]))
#let purse(s) = if shows("gear") {
  block(above: 8pt, height: 24pt, breakable: false, tally({
    place(left + horizon, bold(s.currency))
    place(right + horizon, money(s, width: 68pt, height: 16pt))
  }, 11, 1))
}

// The choices that are open, and the rules that the build breaks.
#let open-choices(s) = if shows("build") and s.problems != () and not job.blank {
  two-columns(section("Still to settle"), s.problems, it => 1 + calc.quo(it.len(), 60), it => row(tight: true, it))
}

// The sheet's lines under these headings, as entries.
#let entries(s, ..titles) = s.lines.filter(it => it.section in titles.pos()).map(it => it + (name: it.label, cost: ""))

// These attributes as (label, total), for a card.
#let totals(s, ..ids) = ids.pos().map(id => s.attributes.at(id)).map(it => (it.label, it.text))

// The sheet's lines under one heading, in two columns. A blank sheet has ruled lines instead.
// They print with the section `id`. The purse has a box of its own.
#let lines-of(s, id, title, note: none, blank-lines: 3) = if shows(id) {
  let found = entries(s, title).filter(it => it.label != "Money")
  if job.blank { section(title, note: note); ruled-lines(blank-lines) } else if found != () {
    two-columns(section(title, note: note), found, height, it => row(tight: true, breakable: is-long(it))[
      #bold(named(it)) #h(3pt) #directed(it.text) #if it.sources != "" [\ #small(it.sources)]
    ])
  }
}

#let reminders(rules) = if shows("rules") { block(above: 12pt, breakable: false, stack(spacing: 8pt, ..rules.chunks(3).map(three => stack(
  dir: ltr, spacing: 14pt,
  ..three.map(((title, words)) => block(width: (100% - 28pt) / 3)[#bold(title, size: 7.5pt) \ #small(words)]),
)))) }

// The notes with at least `least` lines to write on, and the rules worth a reminder. The lines
// stick to the reminders, so that a further page is a page for notes.
#let ending(s, rules, least: 2) = {
  if shows("notes") {
    if s.gm_notes != "" { section("GM notes"); block(inset: (top: 6pt), prose(s.gm_notes)) }
    section("Notes")
    if job.fillable {
      // The field has at least this height, and takes whatever more the page has.
      block(above: 6pt, height: 28pt, sticky: shows("rules"))
      block(width: 100%, height: 1fr, layout(room => place(dy: -28pt, field(s, "notes", none, width: room.width, height: room.height + 28pt))))
    } else {
      if s.notes != "" { block(inset: (top: 6pt), prose(s.notes)) } else { ruled-lines(least, sticky: shows("rules")) }
      lines-to-the-foot
    }
  }
  reminders(rules)
}

// The entries of a journal, with each day's date beside its first. Automatic ones are grey.
#let journal-rows(rows) = for (place, it) in rows.enumerate() {
  let is-new-day = place == 0 or rows.at(place - 1).date != it.date
  row(breakable: it.text.len() > 500 or "\n" in it.text, {
    if is-new-day { std.place(bold(it.date)) }
    pad(left: 7.3em, text(fill: if it.automatic { grey } else { black }, prose(it.text)))
  })
}

// The journal starts a page of its own, unless it is all that prints.
#let journal(s) = if shows("journal") {
  if job.sections.len() > 1 { pagebreak(weak: true) }
  section("Journal")
  text(size: 10pt, journal-rows(s.journal))
  lines-to-the-foot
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
  block(above: 8pt, text(size: 9.5pt, prose(entry.text)))
}

// One character's pages, numbered by themselves.
#let pages(data, body) = {
  let last = label("last-page-" + str(data.place))
  let owner = if job.blank { () } else { (data.name, job.campaign).filter(part => part != "").map(short) }
  if owner.join(default: "").len() > 36 { owner = owner.slice(0, 1) }
  set page(margin: (x: 36pt, top: 34pt, bottom: 40pt), footer: context small((
    (..owner, "arpdesk").join(" · "),
    filled(starter-note),
    [Page #counter(page).display() of #counter(page).at(last).first()],
  ).join(h(1fr))))
  counter(page).update(1)
  body
  journal(data)
  [#metadata(none)#last]
}
