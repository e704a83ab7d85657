// The sheet of an Arcanis character or airship.
#import "/common.typ": *

#let rules = (
  ("The defender rolls", "A d20, and is hit on 20 − AC or less."),
  ("Points", "HP 1 each. AC 5 each, to 14. Actions 5, 5, 10, 10."),
  ("Credit", "The Arcanis Combat System is by Kinjita Karedric. This sheet is an aid for those who play it."),
)

#let sheet(s) = {
  heading(s, if s.is_ship { "Class and crew" } else if s.is_stat_block { "Kind" } else { "Rank and points" })
  let actions = if job.blank { 5 } else { calc.clamp(s.attributes.actions.value, 0, 24) }
  vitals(s, "hp", note: if s.is_ship [out at 0] else [unconscious below 0])
  panels(
    (2fr, 1fr), height: 34pt,
    panel("Actions", "each round", boxes(actions, size: if actions > 15 { 9pt } else { 14pt })),
    panel(if s.is_ship { "Shroud is ready in round" } else { "Defences this round" }, none, none),
  )
  conditions(s)
  attribute-grid(s, ("hp", "actions", "ac", ..if not (s.is_ship or s.is_stat_block) { ("points_spent",) }))
  for section in ("Attacks", "Phases", "Abilities") {
    if entries(s, section).len() > 0 { lines-of(s, "attacks", section) }
  }
  lines-of(s, "attacks", "In a fight", blank-lines: 6)
  if s.is_ship { lines-of(s, "gear", "Crew") }
  purse(s)
  open-choices(s)
  ending(s, rules)
}
