// What cards, the party summary and the phone show of an Arcanist character. See /briefs.typ.
#import "/common.typ": *
#import "sheet.typ": rules

#let brief(s) = (
  tracks: (s.pools.health, s.pools.energy, s.pools.protagonist),
  stats: s.checks.pairs().map(((name, check)) => (name.slice(0, 3) + " check", str(check)))
    + totals(s, "block", "dodge", ..if s.attributes.repulse.value > 0 { ("repulse",) }, "dr", "speed", "range", "critical_range", "wound_check"),
  attacks: entries(s, "Attacks"),
  powers: entries(s, "Talents", "Skills", "Abilities", "Phases"),
  gear: entries(s, "Gear"),
  details: (("pools", "Wounds", entries(s, "Wounds")), ("attributes", "Checks", entries(s, "Checks"))),
  rules: rules,
)
