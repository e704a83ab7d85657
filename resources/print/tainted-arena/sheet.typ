// Tainted Arena's sheet.
#import "/common.typ": *

#let rules = (
  ("With no EP", "Sharp leaves you Wounded, losing 2 LP a turn. Blunt leaves you stunned. Both end when LP is full."),
  ("Elements", "Fire and Water, Sky and Earth, Darkness and Light: double from the opposite, half from your own, and no DR."),
  ("Statuses", "After elemental damage, a d100 under the damage gives the element’s status."),
)

#let sheet(s) = {
  heading(s, "Race, classes and element")
  vitals(s, "ep", note: [goes first], title: "Statuses")
  panels(
    (1fr, 1fr), height: 42pt,
    pool-panel(s, "lp", note: [0 is death], columns: 4, rows: 2), pool-panel(s, "sp", columns: 4, rows: 2),
  )
  conditions(s)
  attribute-grid(s, ("atk", "acc", "eva", "dr", ..s.attributes.keys()).dedup(), title: "Stats")
  lines-of(s, "attacks", "Attacks", note: [The d100 must be above the target’s Eva. A hit deals at least 2.])
  lines-of(s, "abilities", "Abilities", note: [One Boosting ability, then one Offensive action.], blank-lines: 6)
  if not job.blank {
    for title in ("Powers", "Summons", "Defences", "Phases") { lines-of(s, "abilities", title) }
  }
  lines-of(s, "gear", "Gear", blank-lines: 5)
  purse(s)
  open-choices(s)
  ending(s, rules)
}
