// The layouts that several characters share. Each game's brief.typ adds to a sheet's data:
//   tracks  the pools to pencil in
//   stats   (label, total) for each number that a GM asks for
//   attacks, powers, gear   entries, each with a name, an origin, a cost and a text
// It may add `traits`, `phases`, a `gear-title`, and `cards` where the ability cards are other than its powers.
// A card game adds `deck`, a function that gives its own `cards` at poker size and a `sequel` to them.
// phone.typ reads the same data.
#import "common.typ": *

#let on-pages(what, body) = {
  set page(margin: (x: 36pt, top: 34pt, bottom: 40pt), footer: small(grid(
    columns: (1fr, auto), (short(job.campaign), what, "arpdesk").filter(it => it != "").join(" · "), starter-note,
  )))
  body
}

#let title(s, size) = grid(
  columns: (auto, 1fr), align: horizon,
  if s.portrait != "" { pad(right: 7pt, portrait(s.portrait, 28pt)) },
  {
    block(text(size: if s.name.len() > 40 { 9pt } else { size }, weight: 700, directed(s.name)))
    block(above: 5pt, text(size: 8pt, s.summary))
    if s.player != "" { block(above: 4pt, small[Played by #s.player]) }
  },
)

// A box for each pool, with room to write what is left. The first is the character's life.
#let tracks(s, columns) = {
  let track((place, pool)) = block(width: 100%, inset: 4pt, radius: 3pt, stroke: if place == 0 { 1pt } else { 0.55pt }, {
    block(text(size: 6.5pt, weight: 600, pool.label))
    block(above: 7pt, width: 100%, align(right, bold(size: 9pt, {
      if pool.current != pool.at("full", default: pool.max) { pencil[#pool.current ] }
      [\/ #pool.max]
    })))
  })
  let shown = s.tracks.enumerate().filter(((place, pool)) => place == 0 or pool.max > 0)
  grid(columns: (1fr,) * calc.min(columns, calc.max(2, shown.len())), gutter: 3pt, ..shown.map(track))
}

#let stats(s, columns) = grid(
  columns: (1fr,) * columns, row-gutter: 6pt, column-gutter: 2pt, align: center,
  ..s.stats.map(((label, total)) => {
    block(bold(size: 10.5pt, total))
    block(above: 3pt, text(size: 6pt, fill: grey, label))
  }),
)

#let in-words(it) = [#bold(named(it)) #if it.cost != "" { small(it.cost) } #directed(it.text)]
#let names(all) = all.map(named).join(", ")

#let caption(label) = text(size: 6pt, weight: 700, tracking: 0.5pt, fill: grey, upper(label))
#let part(label, lines) = if lines != () {
  block(width: 100%, above: 6pt, inset: (top: 5pt), stroke: (top: hairline), {
    set text(size: 7.5pt)
    block(sticky: true, caption(label))
    for line in lines { block(above: 4.5pt, line) }
  })
}

#let npc-card(s) = {
  title(s, 14pt)
  block(above: 8pt, tracks(s, 4))
  block(above: 8pt, stats(s, calc.clamp(s.stats.len(), 1, 7)))
  part("Attacks", s.attacks.map(in-words))
  part("Abilities", s.powers.map(in-words))
  part("Phases", s.at("phases", default: ()).map(in-words))
  part("Traits", s.at("traits", default: ()).map(in-words))
  part(s.at("gear-title", default: "Gear"), s.gear.map(in-words))
  for (label, words) in (("Notes", s.notes), ("GM notes", s.gm_notes)) {
    if words != "" { part(label, (prose(words),)) }
  }
  block(width: 100%, above: 6pt, inset: (top: 5pt, bottom: 3pt), stroke: (top: hairline), [#caption("Conditions") #h(4pt) #pencil(state-of(s))])
}

// Down one column and then the other. Only a card longer than the page is split.
#let npc-cards(sheets) = on-pages("NPC cards", if "encounter" in job {
  import "encounter.typ": summary
  summary(job.encounter)
} + columns(2, gutter: 0pt, context for s in sheets {
  let card = block(width: (page.width - 72pt) / 2, inset: 9pt, stroke: dashes, npc-card(s))
  block(breakable: measure(card).height > page.height - 80pt, card)
}))

#let plain-cards(sheets) = on-pages("Ability cards", context {
  let cards = sheets.map(s => s.at("cards", default: s.powers).map(it => play-card(short(s.name), it, cost: it.cost))).flatten()
  let height = (page.height - 75pt) / 5 - 18pt
  if cards == () [No abilities to put on cards: #sheets.map(s => s.name).join(", ").]
  cut-outs(cards, 3, height, 2 * height)
})

#let ability-cards(sheets) = {
  import "poker.typ": poker-pages
  let decks = sheets.filter(s => "deck" in s).map(s => (s.deck)())
  let cards = decks.map(it => it.cards).flatten()
  let others = sheets.filter(s => "deck" not in s or cards == ())
  if others != () { plain-cards(others) }
  poker-pages(cards)
  for deck in decks { deck.sequel }
}

// With less `detail` a member is shorter: 3 gives every attack, 2 one attack and the
// abilities' names, and 1 the attack alone.
#let member(s, detail) = {
  grid(
    columns: (105pt, 180pt, 1fr), column-gutter: 9pt,
    title(s, 12pt), tracks(s, 4), pad(top: 3pt, stats(s, 7)),
  )
  set text(size: 7.5pt)
  if detail > 0 and s.attacks != () { block(above: 6pt, s.attacks.slice(0, if detail > 2 { none } else { 1 }).map(in-words).join(h(8pt))) }
  if detail > 1 and s.powers != () { block(above: 5pt, [#small[Abilities] #names(s.powers)]) }
  if state-of(s) != "" { block(above: 5pt, pencil(state-of(s))) }
  if s.gm_notes != "" { block(above: 5pt, [#small[GM notes] #directed(s.gm_notes)]) }
}

// As much detail as one page has room for. A party too large for it flows on.
#let party(sheets) = on-pages("Party", context {
  let (width, room) = (page.width - 72pt, page.height - 76pt)
  let high(body) = measure(block(width: width, body)).height
  let head = block(width: 100%, inset: (bottom: 8pt), stroke: (bottom: 0.9pt), {
    text(size: if job.campaign.len() > 40 { 11pt } else { 20pt }, weight: 700, if job.campaign == "" [The party] else { job.campaign })
    h(1fr)
    small[Party summary]
  })
  let rows(detail) = sheets.map(s => block(width: 100%, inset: (y: 4pt + detail * 1.5pt), stroke: (bottom: hairline), member(s, detail)))
  let detail = (3, 2, 1).find(detail => sheets.len() <= 20 and high(head + rows(detail).join()) <= room)
  head
  for row in rows(if detail == none { 0 } else { detail }) { block(breakable: high(row) > room / 2, row) }
  block(width: 100%, height: 1fr, layout(left => if left.height > 70pt {
    pad(top: 14pt, section("Notes"))
    ruled-lines(calc.floor((left.height - 26pt) / 19pt))
  }))
})

#let layouts = (npc-cards: npc-cards, ability-cards: ability-cards, party: party)
