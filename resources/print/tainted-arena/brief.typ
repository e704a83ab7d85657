// What cards, the party summary and the phone show of a Tainted Arena character. See /briefs.typ.
#import "/common.typ": *
#import "sheet.typ": rules

#let brief(s) = (
  tracks: (s.pools.ep, s.pools.lp, s.pools.sp),
  stats: totals(s, ..s.attributes.keys().filter(id => id not in s.pools)),
  attacks: entries(s, "Attacks"),
  powers: entries(s, "Abilities", "Powers", "Summons", "Defences", "Phases"),
  gear: entries(s, "Gear"),
  rules: rules,
)
