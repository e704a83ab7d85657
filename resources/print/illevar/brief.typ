// What cards and the party summary show of an Illevar character. See /briefs.typ.
#import "/common.typ": *

#let brief(s) = (
  tracks: (s.pools.hp, s.pools.ability_points),
  stats: totals(s, "hit_score", "reduction", "strength", "agility", "speed"),
  attacks: entries(s, "Attacks"),
  powers: entries(s, "Abilities"),
  gear: entries(s, "Equipped", "Carried"),
  condition: s.state,
)
