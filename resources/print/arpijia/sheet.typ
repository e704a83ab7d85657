// Arpijia's sheet. Page one is for the fight; the build, the gear and the notes follow.
#import "/common.typ": *

// How much there is to fit on page one.
#let load(s) = s.stacking.len() + s.abilities.len() + 2 * s.phases.len() + int(s.is_stat_block) * s.choices.len() + int("natural_armor" in s.pools) + if job.paper == "letter" { 3 } else { 0 }
#let crowded(s) = load(s) > 17

#let fits-under-health(s) = s.at_half.len() <= 30

#let pools(s) = {
  let (ap, willpower, dying) = (s.pools.ap, s.pools.willpower, s.bonuses.dying)
  vitals(s, "health", note: if fits-under-health(s) { s.at_half }, title: "Conditions and notes", height: if crowded(s) { 56pt } else { 60pt })
  panels(
    (2.5fr, 1.35fr, 1.3fr), height: 29pt,
    points-panel(s, "ap", 20, ap.current, note: filled[roll #s.attributes.ap_dice.text, hold #ap.max], size: if job.blank or ap.max > 10 { 10pt } else { 14pt }),
    points-panel(s, "willpower", if job.blank { 5 } else { 7 }, willpower.max - willpower.current, size: if willpower.max > 5 { 8.5pt } else { 12pt }, radius: 50%),
    panel("Dying", [#if dying.value != 0 [roll #dying.text · ]3 is death], boxes(3, marked: s.dying_points, size: 12pt)),
  )
}

#let attributes(s) = {
  let asides = (
    damage: [1×DM is #s.multipliers.damage], spirit: [1×SM is #s.multipliers.spirit],
  ) + if not fits-under-health(s) { (health: s.at_half) }
  attribute-grid(s, s.attributes.keys().filter(id => id != "ap_dice"), asides: asides)
}

#let armor(s) = if shows("pools") {
  let natural = if "natural_armor" in s.pools and not job.blank {
    (natural_armor: (name: "Natural armor", origin: "", weight: none, text: "", points: s.natural_armor))
  } else { (:) }
  let pieces = s.armor + natural
  let piece(slot) = {
    let (pool, worn) = (s.pools.at(slot), pieces.at(slot, default: none))
    let step = if pool.max <= 80 { 5 } else { calc.ceil(pool.max / 120) * 10 }
    let wear = if job.blank { boxes(16) } else if worn != none {
      let count = calc.ceil(pool.max / step)
      boxes(count, marked: if pool.current == 0 { count } else { calc.quo(pool.max - pool.current, step) })
      if step != 5 { place(right + horizon, dx: -6pt, bold(size: 7pt)[#step a box]) }
    }
    (
      if slot in s.locations { bold(s.locations.at(slot), size: 9.5pt) } else if slot in natural { small[any] } else if s.advanced { small[block, \ 1 AP] },
      bold(if slot in natural { "Natural" } else { pool.label }),
      filled(if worn == none { small[none] } else {
        named(worn)
        if worn.weight != none { small[ #worn.weight] }
        if worn.text != "" { h(4pt); small(worn.text) }
      }),
      if worn != none { bold[#pool.max] },
      wear,
      field(s, slot, width: 100%, height: 13pt,
        if pool.current < pool.max { pencil(if pool.current == 0 [broken] else [#pool.current]) }),
    )
  }
  let inset = if crowded(s) { 1.8pt } else { 2.8pt }
  let is-plain(worn) = worn == none or (worn.text == "" and worn.name.len() <= 18 and worn.points.value <= 80)
  let slots = if s.advanced { ("legs", "torso", "arms", "head") } else { ("torso", "arms", "legs", "head") }
  let slots = (..slots, "shield", ..natural.keys())
  section("Armor", note: if s.advanced [
    Physical damage hits the piece rolled, and the rest goes to Health. Magical damage skips armor.
  ] else [Basic rules: physical damage drains these from the top, then Health. Magical damage skips armor.])
  grid(
    columns: (36pt, 38pt, 1fr, 32pt, 218pt, 42pt), align: horizon, inset: (y: inset),
    rows: (8.1pt + 2 * inset, ..slots.map(slot => if is-plain(pieces.at(slot, default: none)) { 13pt + 2 * inset } else { auto })),
    stroke: (bottom: hairline),
    ..("d20", "Piece", "Worn", "Points", "Wear: 5 points a box, unless it says otherwise", "Now").map(it => pad(y: 1.5pt, small(it))),
    ..slots.map(piece).flatten(),
  )
}

#let stacking(s) = if shows("attacks") {
  let cell((roll, result)) = if result == "" [d20 #roll] else if roll == "" { result } else {
    [#roll #text(fill: luma(150))[\/] #bold(result, size: 9.5pt)]
  }
  let line(row) = (
    [#bold(named(row)) #small(row.note)],
    row.costs.map(str).join(" · "),
    ..row.rolls.zip(row.results).map(cell),
  )
  let empty = (
    ..(hide[0],) * 8 * 6,
    bold[To hit or evade], [], ..(0, 1, 2, 4, 8, 16).map(bonus => [+#bonus]),
  )
  let fits(row) = row.name.len() + row.note.len() <= 34 and row.costs.last() < 100 and (row.rolls.last() + row.results.last()).len() <= 8
  let inset = if load(s) > 30 { 2.5pt } else if crowded(s) { 3.2pt } else { 4.6pt }
  section("Attacks and stacking", note: [Each further attack or move in a turn doubles its cost. Extra AP never doubles.])
  grid(
    columns: (1fr, 54pt, ..(50pt,) * 6), inset: (y: inset), stroke: (bottom: hairline),
    rows: (5pt + 2 * inset, ..s.stacking.map(row => if fits(row) and not job.blank { 6.9pt + 2 * inset } else { auto }), ..if job.blank { (auto,) }),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    grid.header(..("To hit / damage", "AP 1st·2nd·3rd", "No extra").map(small), ..range(1, 6).map(k => small[+#k AP])),
    ..if job.blank { empty } else { s.stacking.map(line).flatten() },
  )
}

#let phases(s) = s.phases.map(it => (name: it.title, origin: "", cost: str(it.starts_at) + " or less", text: it.text))

#let abilities(s) = if shows("abilities") {
  let riders = s.attacks.filter(it => it.text != "").dedup(key: it => it.name)
  let all = (
    ..phases(s),
    ..s.choices.filter(it => s.is_stat_block and it.text != "").map(it => it + (cost: "always on")),
    ..s.abilities.filter(it => it.use in ("ability", "instant")),
    ..riders.map(it => it + (cost: "attack")),
    ..s.abilities.filter(it => it.use == "feature").map(it => it + (cost: "always on")),
  )
  let heading = section(if s.phases == () { "Abilities and features" } else { "Phases, abilities and features" }, note: [Abilities work on your own turn, Instants on anyone’s.])
  if job.blank { heading; ruled-lines(6) } else if all != () {
    set text(size: 7.3pt) if crowded(s)
    let lines(it) = 1 + 2 * calc.ceil((it.name + it.cost + it.text).len() / 72)
    two-columns(heading, all, if crowded(s) { lines } else { height }, it => described(it, it.cost, tight: crowded(s)))
  }
}

#let rules(s) = (
  ("To hit", "Roll above passive Evasion, and above the Evasion Roll if one is made. A natural 20 that hits"
    + if s.margin_doubles { ", or beating the number by 10," } + " doubles the damage."),
  ("Knocked Down", "−5 to your attacks and +5 to attacks against you. Standing up costs 1 AP."),
  ("Dying", "At 0 Health, roll d20" + if s.bonuses.dying.value != 0 { s.bonuses.dying.text }
    + " each turn. On 10 or more you are stable, with Health 1 and AP 0. On less, mark a box."),
  ("Willpower", "1 point rerolls one of your own dice. The new roll stands."),
  ("Between fights", "Bank 1d4 AP in 6 seconds, or a d20 (at least 5) in 30. Rest restores Health equal to Spirit each minute."),
  ("Magical damage", s.magical.join(", ", default: "")),
)

#let build(s) = if shows("build") {
  set text(size: 7.5pt) if crowded(s)
  open-choices(s)
  two-columns(section("Lineage, Class and Specialties"), s.choices, height, it => described(it, it.source, tight: crowded(s)))
  if s.history != () {
    let level((level, gains)) = row(tight: crowded(s), par(hanging-indent: 18pt, box(width: 18pt, bold[#level]) + gains))
    two-columns(section("Gained by level"), s.history, it => 1 + calc.ceil(it.last().len() / 58), level)
  }
  section("How the numbers add up")
  for (name, line, sources) in s.attack_sources {
    row(tight: true, breakable: line.len() + sources.len() > 500)[#bold(name) #h(4pt) #line #if crowded(s) { h(4pt) } else { linebreak() } #small(sources)]
  }
  let sum(label, total, terms) = [#bold(label) #total #small[\= #terms]]
  let totals = (s.bonuses + (ap_dice: s.attributes.ap_dice)).pairs().filter(((_, it)) => it.sources != ())
  row(tight: true, totals.map(((id, it)) => sum(it.label, it.text, s.terms.at(id).join(" "))).join([ #h(8pt)]))
  if s.armor != (:) {
    row(tight: true, s.armor.pairs().map(((slot, it)) => sum(s.pools.at(slot).label, it.points.text, s.armor_sources.at(slot))).join([ #h(8pt)]))
  }
}

#let gear(s) = if shows("gear") {
  set text(size: 7.5pt) if crowded(s)
  let aside(it) = (if it.count > 1 [×#it.count], if it.in_use == false [in the pack] else if it.kind == "weapon" [in hand])
  two-columns(section("Gear"), s.carried, height, it => described(it, aside(it).filter(part => part != none).join(" · "), tight: crowded(s)))
  ruled-lines(if job.blank { 14 } else if crowded(s) { 0 } else { 2 })
  purse(s)
}

// What room is left on page one goes to pencil.
// Asking for the position on the page instead would have typst lay every page out twice.
#let leftover = block(width: 100%, height: 1fr, layout(room => if room.height > 42pt {
  pad(top: 11pt, section("Notes"))
  ruled-lines(calc.floor((room.height - 22pt) / 19pt))
}))

#let sheet(s) = {
  let specialties = s.choices.filter(it => it.source == "Specialty").map(named)
  // More than three would push the abilities down, and page two lists them all.
  heading(s, "Level, Lineage and Class", ("Specialties", if specialties.len() > 3 [#specialties.len(), overleaf] else { specialties.join(", ") }))
  pools(s)
  attributes(s)
  armor(s)
  stacking(s)
  abilities(s)
  // With only some sections, or more than may fit on page one, the sheet runs on without a break.
  let has-two-sides = shows("attacks") and shows("abilities") and shows("build") and load(s) <= 35
  let (in-a-fight, others) = rules(s).chunks(3)
  let is-roomy = has-two-sides and load(s) <= 11 and not job.blank
  if has-two-sides {
    if shows("notes") { leftover }
    if is-roomy { reminders(in-a-fight) }
    pagebreak()
  }
  conditions(s)
  filled(build(s))
  gear(s)
  ending(s, if not is-roomy { in-a-fight } + others)
}
