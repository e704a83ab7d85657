// What cards and the party summary show of a Tainted Arena character. See /briefs.typ.
#import "/common.typ": *

#let brief(s) = (
  tracks: (s.pools.ep, s.pools.lp, s.pools.sp),
  stats: totals(s, ..s.attributes.keys().filter(id => id not in s.pools)),
  attacks: entries(s, "Attacks"),
  powers: entries(s, "Abilities"),
  gear: entries(s, "Gear"),
  condition: s.state,
)
