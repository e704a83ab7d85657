// Tainted Arena's sheet.
#import "/common.typ": *

#let sheet(s) = {
  heading(s, "Race, classes and element")
  panels(
    (1fr,) * 4,
    pool-panel(s, "ep", note: [goes first]), pool-panel(s, "lp", note: [0 is death]), pool-panel(s, "sp"),
    panel("Statuses", none, pencil(s.state)),
  )
  attribute-grid(s, ("atk", "acc", "eva", "dr", ..s.attributes.keys()).dedup(), title: "Stats")
  lines-of(s, "Attacks", note: [The d100 must be above the target’s Eva. A hit deals at least 2.])
  lines-of(s, "Abilities", note: [One Boosting ability, then one Offensive action.], blank-lines: 6)
  lines-of(s, "Gear", blank-lines: 5)
  ending(s, (
    ("With no EP", [Sharp leaves you Wounded, losing 2 LP a turn. Blunt leaves you stunned. Both end when LP is full.]),
    ("Elements", [Fire and Water, Sky and Earth, Darkness and Light: double from the opposite, half from your own, and no DR.]),
    ("Statuses", [After elemental damage, a d100 under the damage gives the element’s status.]),
  ))
}
