// Illevar's sheet, and then its cards to cut out.
#import "/common.typ": *

#let card(it) = block(width: 100%, height: 165pt, inset: 9pt, {
  small(if it.section == "Abilities" [ABILITY] else [GEAR])
  v(6pt)
  bold(size: 12pt, named(it + (name: it.label)))
  v(8pt)
  line(length: 100%, stroke: 0.9pt)
  v(8pt)
  text(size: 9.5pt, it.text)
})

#let sheet(s) = {
  heading(s, "Level and class")
  panels((1fr, 1fr, 1.4fr), pool-panel(s.pools.hp), pool-panel(s.pools.ability_points), panel("Statuses", "with their N", none))
  attribute-grid(s, ("strength", "agility", "speed", "hit_score", "hp", "ability_points", "reduction"))
  for title in ("Attacks", "Abilities", "Equipped", "Carried", "Stash") { lines-of(s, title) }
  ending(s, (
    ("A check", [d10 and a bonus must reach the number. A 1 always fails.]),
    ("Stun N", [Roll N d10. You act only if each is at least N + 1.]),
    ("Your turn ends", [Poison, then Regen, then each N falls by 1.]),
  ))
  let cards = s.lines.filter(it => it.section != "Attacks" and it.label != "Money")
  if cards != () {
    pagebreak()
    grid(columns: (1fr,) * 4, stroke: (thickness: 0.4pt, dash: "dashed"), ..cards.map(it => grid.cell(breakable: false, card(it))))
  }
}
