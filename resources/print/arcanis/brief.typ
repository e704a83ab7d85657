// What cards, the party summary and the phone show of an Arcanis character. See /briefs.typ.
#import "/common.typ": *
#import "sheet.typ": rules

#let brief(s) = {
  let lines = entries(s, "In a fight")
  let odds = ("Attacks", "Is hit on")
  (
    tracks: (s.pools.hp,),
    stats: totals(s, "actions", "ac"),
    attacks: entries(s, "Attacks") + odds.map(name => lines.filter(it => it.name == name)).flatten(),
    powers: entries(s, "Phases") + entries(s, "Abilities") + lines.filter(it => it.name not in odds),
    gear: entries(s, "Crew"),
    gear-title: "Crew",
    rules: rules,
  )
}
