// Arcanist's sheet.
#import "/common.typ": *

#let sheet(s) = {
  let health = s.pools.health
  heading(s, "Race and XP", ("XP left", str(s.xp_left)))
  panels(
    (2fr, 1fr, 1.3fr),
    pool-panel(s, "health", note: filled[wound checks at #(3, 2, 1, 0).map(n => str(calc.quo(health.max * n, 4))).join(", ")]),
    pool-panel(s, "energy"),
    if job.fillable { pool-panel(s, "protagonist") } else if s.pools.protagonist.max > 0 {
      panel("Protagonist points", none, boxes(10, marked: s.pools.protagonist.current))
    } else { panel("Penalty to attacks", none, none) },
  )
  let checks = s.lines.filter(it => it.section == "Checks").map(it => (lower(it.label), text(fill: black)[Check #it.text]))
  attribute-grid(
    s, ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower"),
    columns: 3, asides: checks.to-dict(),
  )
  attribute-grid(s, ("ranged", "melee", "cast", "block", "dodge", "repulse"), title: "Combat skills", columns: 6)
  attribute-grid(
    s, ("health", "speed", "range", "critical_range", "dr", "wound_check", "encumbrance_limit", "fitness", "mental", "xp_spent"),
    title: "Derived", columns: 5, asides: (encumbrance_limit: [carries #s.load], wound_check: checks.last().last()),
  )
  lines-of(s, "Attacks", note: [Roll 3d6 under the number.])
  lines-of(s, "Wounds", blank-lines: 2)
  for title in ("Talents", "Skills", "Gear") { lines-of(s, title) }
  ending(s, (
    ("Defences", [Declare first. Each is a penalty to your attacks: block −1, parry −1, dodge −2, repulse −2.]),
    ("Cover", [Light −2, medium −3, heavy −5. Concealment −1, −2, −4, −7.]),
    ("Distance", [−1 for each metre that the target moved, and for each past your range.]),
  ))
}
