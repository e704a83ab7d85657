// The sheet for a phone: one narrow column in large type, with links to its sections on every page.
// It reads what briefs.typ does, and two further things from a game's brief.typ:
//   details  (section, title, entries) for all that a card leaves out
//   rules    (title, text) for each rule worth a reminder
// An entry may have `sources`, and a `table` whose first row and first column are headings.
#import "common.typ": *

#let aside(body) = text(size: 10pt, fill: grey, weight: 400, body)

#let entry(it) = block(width: 100%, inset: (y: 8pt), stroke: (bottom: hairline), breakable: is-long(it), {
  bold(size: 13pt, named(it))
  if it.cost != "" [ #h(2pt) #aside(it.cost)]
  if it.text != "" { block(above: 7pt, prose(it.text)) }
  if "table" in it {
    set text(size: 10.5pt)
    block(above: 6pt, fill: luma(243), radius: 4pt, inset: (x: 5pt, y: 3pt), grid(
      columns: (50pt, ..(1fr,) * (it.table.first().len() - 1)), inset: (y: 3.5pt),
      align: (x, _) => if x == 0 { left } else { center },
      ..it.table.first().map(aside),
      ..it.table.slice(1).map(((title, ..cells)) => (aside(title), ..cells.map(bold))).flatten(),
    ))
  }
  if it.at("sources", default: "") != "" { block(above: 7pt, aside(it.sources)) }
})

#let listed(title, all) = if all != () {
  if title != none { block(above: 18pt, below: 2pt, sticky: true, text(size: 10pt, weight: 700, tracking: 0.5pt, fill: grey, upper(title))) }
  all.map(entry).join()
}

#let plain(name, text, ..more) = (name: name, text: text, cost: "", origin: "") + more.named()

// Nobody pencils on a phone, so even a full pool shows its present value.
#let track(s, pool, size) = block(width: 100%, inset: 6pt, radius: 6pt, stroke: 0.8pt, breakable: false, {
  block(text(size: 10pt, weight: 600, pool.label))
  let size = if pool.max > 9999 { 0.5 * size } else if pool.max > 999 { 0.8 * size } else { size }
  // The box is drawn only where something is to be written in it.
  let is-open = job.fillable or not job.present_state
  let now = bold(size: size)[#pool.current]
  if is-open { now = field(s, pool.id, none, width: 2.3 * size, height: 1.4 * size) }
  let most = text(size: 0.8 * size, fill: grey)[\/ #pool.max]
  block(above: 7pt, inset: (bottom: 2pt), if is-open { beside(now, most) } else [#now #most])
})

#let pools(s) = {
  let (life, ..others) = s.tracks
  let others = others.filter(pool => pool.max > 0 or job.fillable)
  let state = block(width: 100%, inset: 6pt, {
    block(text(size: 10pt, weight: 600)[Conditions])
    block(above: 7pt, if job.present_state { if state-of(s) == "" { aside[None] } else { state-of(s) } })
  })
  block(above: 8pt, grid(columns: (1fr, 1fr), gutter: 5pt, track(s, life, 22pt), state))
  block(above: 5pt, grid(columns: (1fr,) * if others.len() > 2 { 3 } else { 2 }, gutter: 5pt, ..others.map(pool => track(s, pool, 15pt))))
  block(above: 12pt, grid(
    columns: (1fr,) * if s.stats.len() in (5, 6) { 3 } else { calc.clamp(s.stats.len(), 1, 4) }, row-gutter: 10pt, align: center,
    ..s.stats.map(((label, total)) => block(breakable: false, { block(bold(size: 16pt, total)); block(above: 5pt, aside(label)) })),
  ))
  listed("Conditions now", condition-entries(s))
}

#let attributes(s) = for (id, it) in (s.attributes + s.at("bonuses", default: (:))).pairs().filter(((_, it)) => it.sources != ()) {
  block(width: 100%, inset: (y: 7pt), stroke: (bottom: hairline), breakable: it.sources.len() > 20, {
    bold(size: 13pt, { it.label; h(1fr); it.text })
    block(above: 6pt, aside(s.terms.at(id).join(" ")))
  })
}

#let notes(s) = {
  if job.fillable { block(above: 8pt, field(s, "notes", none, width: 100%, height: 220pt)) } else if s.notes != "" {
    block(above: 9pt, prose(s.notes))
  }
  if s.gm_notes != "" { entry(plain("GM notes", s.gm_notes)) }
}

#let purse(s) = block(width: 100%, inset: (y: 6pt), stroke: (bottom: hairline), grid(
  columns: (1fr, auto), align: horizon, bold(size: 13pt, s.currency), money(s, width: 90pt, height: 24pt),
))

// Each section that was chosen and has something to show, as (id, title, body).
#let sections(s) = (
  ("pools", "Pools", pools),
  ("attacks", "Attacks", s => listed(none, s.attacks)),
  ("abilities", "Abilities", s => listed(none, s.powers)),
  ("attributes", "Attributes", attributes),
  ("gear", "Gear", s => purse(s) + listed(s.at("gear-title", default: none), s.gear.filter(it => it.name != "Money"))),
  ("build", "Build", s => if s.problems != () { entry(plain("Still to settle", s.problems.join("\n"))) }),
  ("notes", "Notes", notes),
  ("rules", "Rules", s => listed(none, s.rules.map(rule => plain(..rule)))),
  ("journal", "Journal", s => listed(none, s.journal.map(it => plain(it.date, it.text)))),
).filter(((id, ..)) => shows(id)).map(((id, title, draw)) => {
  let details = s.at("details", default: ()).filter(it => it.first() == id)
  (id, title, draw(s) + details.map(((_, title, all)) => listed(title, all)).join())
}).filter(it => it.last() != none)

#let phone(s) = {
  let shown = sections(s)
  let anchor(id) = label(id + "-" + str(s.place))
  let button((id, title, _)) = link(anchor(id), box(
    width: 100%, height: 22pt, radius: 5pt, fill: luma(236), align(center + horizon, text(size: 10pt, weight: 500, title)),
  ))
  let across = if shown.len() > 5 { calc.ceil(shown.len() / 2) } else { calc.max(shown.len(), 1) }
  set text(size: 12pt)
  set page(
    width: 320pt, height: 660pt, margin: (x: 14pt, top: if shown.len() > 5 { 70pt } else { 45pt }, bottom: 32pt),
    header-ascent: 13pt, header: grid(columns: (1fr,) * across, gutter: 3pt, ..shown.map(button)),
    footer: text(size: 9pt, fill: grey)[#short(s.name) #h(1fr) #context counter(page).display()],
  )
  counter(page).update(1)
  grid(
    columns: (auto, 1fr), align: horizon,
    if s.portrait != "" { pad(right: 9pt, portrait(s.portrait, 46pt)) },
    {
      block(text(size: if s.name.len() > 40 { 13pt } else { 24pt }, weight: 700, directed(s.name)))
      block(above: 8pt, s.summary)
      if s.player != "" { block(above: 6pt, aside[Played by #s.player]) }
    },
  )
  for (id, title, body) in shown {
    // The pools follow the name, and need no title.
    let head = if id == "pools" { block(above: 4pt) } else {
      block(width: 100%, above: 20pt, inset: (bottom: 6pt), stroke: (bottom: 1.2pt), sticky: true, text(size: 17pt, weight: 700, title))
    }
    [#head#anchor(id)#body]
  }
  block(above: 14pt, aside(starter-note))
}
