// Arpijia's sheet. Page one is for the fight; the build, the gear and the notes follow.
#import "/common.typ": *

// A high level has more to fit on page one.
#let crowded(s) = s.stacking.len() + s.abilities.len() > if job.paper == "letter" { 19 } else { 22 }

#let pools(s) = {
  let (health, ap, willpower) = (s.pools.health, s.pools.ap, s.pools.willpower)
  // Too many to tick are written as a number.
  let points(pool, most, marked, ..style) = if pool.max > most {
    align(right, bold(size: 15pt)[#pencil[#pool.current] \/ #pool.max])
  } else { boxes(pool.max, marked: marked, ..style) }
  let ap = if job.blank { (current: 0, max: 20) } else { ap }
  let willpower = if job.blank { (current: 5, max: 5) } else { willpower }
  v(11pt)
  grid(
    columns: (1.75fr, 1.95fr, 1.08fr, 0.95fr), rows: 56pt, column-gutter: 6pt,
    pool-panel(s, "health", note: s.at_half),
    if job.fillable { pool-panel(s, "ap") } else { panel(
      "AP", filled[roll #s.attributes.ap_dice.text a turn · hold up to #ap.max],
      points(ap, 20, ap.current, size: 13pt),
    ) },
    if job.fillable { pool-panel(s, "willpower") } else { panel("Willpower", none, if willpower.max == 0 { small[none] } else {
      points(willpower, 10, willpower.max - willpower.current, size: if willpower.max > 4 { 11.5pt } else { 15pt }, radius: 50%)
    }) },
    panel("Dying", "3 is death", boxes(3, marked: s.dying_points, size: 15pt)),
  )
}

#let attributes(s) = {
  let asides = (
    damage: [1×DM is #s.multipliers.damage], spirit: [1×SM is #s.multipliers.spirit],
    ap_max: [AP dice #s.attributes.ap_dice.text],
  )
  attribute-grid(s, s.attributes.keys().filter(id => id != "ap_dice"), asides: asides)
}

#let armor(s) = {
  let piece(slot) = {
    let (pool, worn) = (s.pools.at(slot), s.armor.at(slot, default: none))
    let step = if pool.max <= 80 { 5 } else { calc.ceil(pool.max / 120) * 10 }
    let wear = if job.blank { boxes(16) } else if worn != none {
      let count = calc.ceil(pool.max / step)
      boxes(count, marked: if pool.current == 0 { count } else { calc.quo(pool.max - pool.current, step) })
      if step != 5 { place(right + horizon, dx: -6pt, bold(size: 7pt)[#step a box]) }
    }
    (
      if slot in s.locations { bold(s.locations.at(slot), size: 9.5pt) } else if s.advanced { small[block, \ 1 AP] },
      bold(pool.label),
      filled(if worn == none { small[none] } else {
        named(worn)
        if worn.weight != none { small[ #worn.weight] }
        if worn.text != "" { linebreak(); small(worn.text) }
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
  section("Armor", note: if s.advanced [
    Physical damage hits the piece rolled, and the rest goes to Health. Magical damage skips armor.
  ] else [Basic rules: physical damage drains these from the top, then Health. Magical damage skips armor.])
  grid(
    columns: (36pt, 38pt, 1fr, 32pt, 218pt, 42pt), align: horizon, inset: (y: inset),
    rows: (8.1pt + 2 * inset, ..(..slots, "shield").map(slot => if is-plain(s.armor.at(slot, default: none)) { 13pt + 2 * inset } else { auto })),
    stroke: (bottom: hairline),
    ..("d20", "Piece", "Worn", "Points", "Wear: 5 points a box, unless it says otherwise", "Now").map(it => pad(y: 1.5pt, small(it))),
    ..(..slots, "shield").map(piece).flatten(),
  )
}

#let stacking(s) = {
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
  let inset = if crowded(s) { 3pt } else { 4.6pt }
  section("Attacks and stacking", note: [Each further attack or move in a turn doubles its cost. Extra AP never doubles.])
  grid(
    columns: (1fr, 54pt, ..(50pt,) * 6), inset: (y: inset), stroke: (bottom: hairline),
    rows: (5pt + 2 * inset, ..s.stacking.map(row => if fits(row) and not job.blank { 6.9pt + 2 * inset } else { auto }), ..if job.blank { (auto,) }),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    grid.header(..("To hit / damage", "AP 1st·2nd·3rd", "No extra").map(small), ..range(1, 6).map(k => small[+#k AP])),
    ..if job.blank { empty } else { s.stacking.map(line).flatten() },
  )
}

#let abilities(s) = {
  let riders = s.attacks.filter(it => it.text != "").dedup(key: it => it.name)
  let all = (
    ..s.abilities.filter(it => it.use in ("ability", "instant")),
    ..riders.map(it => it + (cost: "attack")),
    ..s.abilities.filter(it => it.use == "feature").map(it => it + (cost: "always on")),
  )
  let heading = section("Abilities and features", note: [Abilities work on your own turn, Instants on anyone’s.])
  if job.blank { heading; ruled-lines(6) } else if all != () {
    set text(size: 7.3pt) if crowded(s)
    let lines(it) = 1 + 2 * calc.ceil((it.name + it.cost + it.text).len() / 72)
    two-columns(heading, all, if crowded(s) { lines } else { height }, it => described(it, it.cost, tight: crowded(s)))
  }
}

#let rules(s) = (
    ("To hit", [Roll above passive Evasion, and above the Evasion Roll if one is made. A natural 20
      that hits#if s.margin_doubles [, or beating the number by 10,] doubles the damage.]),
    ("Knocked Down", [−5 to your attacks and +5 to attacks against you. Standing up costs 1 AP.]),
    ("Dying", [At 0 Health, roll d20 each turn. On 10 or more you are stable, with Health 1 and AP 0.
      On less, mark a box.]),
    ("Willpower", [1 point rerolls one of your own dice. The new roll stands.]),
    ("Between fights", [Bank 1d4 AP in 6 seconds, or a d20 (at least 5) in 30. Rest restores
      Health equal to Spirit each minute.]),
    ("Magical damage", s.magical.join(", ")),
)

#let build(s) = {
  two-columns(section("Lineage, Class and Specialties"), s.choices, height, it => described(it, it.source, tight: crowded(s)))
  if s.history != () {
    two-columns(section("Gained by level"), s.history, _ => 1, ((level, names)) => row(tight: crowded(s), par(hanging-indent: 18pt, box(width: 18pt, bold[#level]) + names.join(", "))))
  }
  section("How the attacks add up")
  for (name, line, sources) in s.attack_sources {
    row(tight: crowded(s), text(size: 8pt)[#bold(name) #h(4pt) #line \ #small(sources)])
  }
  for (id, bonus) in s.bonuses.pairs().filter(((_, it)) => it.sources != ()) {
    row[#bold(bonus.label, size: 8pt) #h(4pt) #small[#bonus.text = #s.terms.at(id).join(" ")]]
  }
}

#let gear(s) = {
  let aside(it) = (if it.count > 1 [×#it.count], if it.in_use == false [in the pack] else if it.kind == "weapon" [in hand])
  let heading = section("Gear", note: [Money: #if job.blank { box(width: 60pt, stroke: (bottom: 0.5pt)) } else { bold(text(fill: black, size: 9pt)[#s.money]) }])
  two-columns(heading, s.carried, height, it => described(it, aside(it).filter(part => part != none).join(" · ")))
  if job.fillable { block(above: 6pt)[Money #field(s, "money", none, width: 70pt)] }
  ruled-lines(if job.blank { 14 } else if crowded(s) { 0 } else { 2 })
}

// What room is left on a page goes to reminders, as many rows as fit, and then to pencil.
// Asking for the position on the page instead would have typst lay every page out twice.
#let leftover(title, rules) = block(width: 100%, height: 1fr, layout(room => block(height: room.height, {
  let rows = calc.min(calc.quo(rules.len(), 3), calc.floor(room.height / 54pt))
  let to-write-on = room.height - rows * 54pt
  if title != none and to-write-on > 46pt { pad(top: 11pt, section(title)) }
  if title == none or to-write-on > 46pt { lines-to-the-foot } else { v(1fr) }
  if rows > 0 { reminders(rules.slice(0, 3 * rows)) }
})))

#let sheet(s) = {
  let specialties = s.choices.filter(it => it.source == "Specialty").map(named)
  // More than three would push the abilities down, and page two lists them all.
  heading(s, "Level, Lineage and Class", ("Specialties", if specialties.len() > 3 [#specialties.len(), overleaf] else { specialties.join(", ") }))
  pools(s)
  attributes(s)
  armor(s)
  stacking(s)
  abilities(s)
  let (in-a-fight, others) = rules(s).chunks(3)
  leftover("Conditions and notes", in-a-fight)
  pagebreak()
  filled(build(s))
  gear(s)
  notes(s)
  leftover(if s.notes == "" and s.gm_notes == "" { "Notes" }, others + if crowded(s) { in-a-fight })
}
