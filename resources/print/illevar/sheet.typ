// Illevar's sheet, and then its cards to cut out.
#import "/common.typ": *

#let sheet(s) = {
  heading(s, "Level and class")
  panels((1fr, 1fr, 1.4fr), pool-panel(s, "hp"), pool-panel(s, "ability_points"), panel("Statuses", "with their N", none))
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
    let card(it) = play-card(if it.section == "Abilities" [ABILITY] else [GEAR], it + (name: it.label))
    cut-outs(cards.map(card), 4, 147pt, 300pt)
  }
}
