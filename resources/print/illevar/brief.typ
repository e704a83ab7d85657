// What cards, the party summary and the phone show of an Illevar character. See /briefs.typ.
#import "/common.typ": *
#import "cards.typ": deck
#import "sheet.typ": rules

#let brief(s) = (
  tracks: (s.pools.hp, s.pools.ability_points),
  stats: totals(s, "hit_score", "reduction", "strength", "agility", "speed"),
  attacks: entries(s, "Attacks"),
  powers: entries(s, "Abilities"),
  gear: entries(s, "Equipped", "Carried"),
  details: (("gear", "Stash", entries(s, "Stash").filter(it => it.name != "Money")),),
  rules: rules,
  deck: () => deck(s, s.faces),
)
