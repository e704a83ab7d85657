// Illevar's sheet, and then its cards to cut out.
#import "/common.typ": *
#import "/poker.typ": poker-pages
#import "cards.typ": deck

#let rules = (
  ("A check", "d10 and a bonus must reach the number. A 1 always fails."),
  ("Stun N", "Roll N d10. You act only if each is at least N + 1."),
  ("Your turn ends", "Poison, then Regen, then each N falls by 1."),
)

#let sheet(s) = {
  heading(s, "Level and class")
  vitals(s, "hp", title: "Statuses", title-note: "with their N")
  panels((1fr,), height: 42pt, pool-panel(s, "ability_points", columns: 12, rows: 2))
  conditions(s)
  attribute-grid(s, ("strength", "agility", "speed", "hit_score", "hp", "ability_points", "reduction"))
  lines-of(s, "attacks", "Attacks")
  lines-of(s, "abilities", "Abilities")
  for title in ("Equipped", "Carried", "Stash") { lines-of(s, "gear", title, blank-lines: 2) }
  purse(s)
  open-choices(s)
  ending(s, rules)
  let faces = s.faces.filter(it => shows(if it.kind == "ability" { "abilities" } else { "gear" }))
  if not job.blank {
    let (cards, sequel) = deck(s, faces)
    poker-pages(cards)
    sequel
  }
}
