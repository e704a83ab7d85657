// Arcanist's sheet.
#import "/common.typ": *

#let rules = (
  ("Defences", "Declare first. Each is a penalty to your attacks: block −1, parry −1, dodge −2, repulse −2."),
  ("Cover", "Light −2, medium −3, heavy −5. Concealment −1, −2, −4, −7. To a penetrating weapon, flimsy cover only conceals."),
  ("Distance", "−1 for each metre that the target moved, and for each past your range."),
)

#let sheet(s) = {
  let (health, points) = (s.pools.health, s.pools.protagonist)
  heading(s, "Race and XP", ..if not s.is_block { (("XP left", str(s.xp_left)),) })
  vitals(s, "health", note: filled[wound checks at #(3, 2, 1, 0).map(n => str(calc.quo(health.max * n, 4))).join(", ")])
  let has-points = points.max > 0 or job.fillable
  panels(
    if has-points { (1.2fr, 1.2fr, 0.6fr) } else { (2fr, 1fr) }, height: 42pt,
    pool-panel(s, "energy", note: if s.attributes.recharge.value > 0 { filled[+#s.attributes.recharge.value a turn] }, columns: if has-points { 3 } else { 7 }, rows: 2),
    ..if has-points { (points-panel(s, "protagonist", 10, points.current, title: "Protagonist points"),) },
    panel("Penalty", "to attacks", none),
  )
  conditions(s)
  let checks = s.lines.filter(it => it.section == "Checks").map(it => (lower(it.label), [#text(fill: black)[Check #it.text] #if it.sources != "" [\= #it.sources]]))
  attribute-grid(
    s, ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower"),
    columns: 3, asides: checks.to-dict(),
  )
  let skills = ("ranged", "melee", "cast", "block", "dodge", "repulse").filter(id => id in s.attributes)
  attribute-grid(s, skills, title: "Combat skills", columns: skills.len())
  let of-a-build = if s.is_block { () } else { ("encumbrance_limit", "fitness", "mental") }
  attribute-grid(
    s, ("health", "speed", "range", "critical_range", "dr", "block_dr", "wound_check", ..of-a-build),
    title: "Derived", columns: if s.is_block { 4 } else { 5 }, asides: (encumbrance_limit: [carries #s.load], wound_check: checks.last().last()),
  )
  let others = ("energy", "recharge", "attacks", "physical_checks", "xp_spent").filter(id => (
    id in s.attributes and s.attributes.at(id).sources != ()
  ))
  if others != () and shows("attributes") and not job.blank {
    let sum(id) = [#s.attributes.at(id).label #s.attributes.at(id).text = #s.terms.at(id).join(" ")]
    row(tight: true, small(others.map(sum).join(h(12pt))))
  }
  lines-of(s, "attacks", "Attacks", note: [Roll 3d6 under the number.], blank-lines: 2)
  lines-of(s, "pools", "Wounds", blank-lines: 1)
  for title in ("Talents", "Skills") { lines-of(s, "abilities", title, blank-lines: 2) }
  if not job.blank {
    for title in ("Abilities", "Phases") { lines-of(s, "abilities", title) }
  }
  lines-of(s, "gear", "Gear", blank-lines: 2)
  purse(s)
  open-choices(s)
  ending(s, rules, least: 1)
}
