// What cards, the party summary and the phone show of an Arpijia character. See /briefs.typ.
#import "/common.typ": *
#import "sheet.typ": phases, rules

// An action with 0 to 5 extra AP, as a table.
#let stacked(row, roll, result) = (table: (
  ("Extra AP", ..range(6).map(str)), (roll, ..row.rolls), (result, ..row.results),
).filter(line => line.last() != ""))

#let brief(s) = {
  let piece(slot) = s.pools.at(slot) + if s.advanced and slot in s.locations {
    (label: s.pools.at(slot).label + " " + s.locations.at(slot))
  }
  let attacks = s.attacks.zip(s.attack_sources, s.stacking).map(((it, (_, line, sources), row)) => {
    it + (cost: it.weapon, text: line, sources: sources) + stacked(row, "To hit", "Damage")
  })
  let moves = s.stacking.slice(s.attacks.len()).map(it => it + (cost: it.note, text: "") + stacked(it, "d20", "Distance"))
  let worn = s.armor.pairs().map(((slot, it)) => it + (
    cost: (s.pools.at(slot).label, it.weight).filter(part => part != none).join(", "), sources: s.armor_sources.at(slot),
  ))
  let powers = s.abilities.filter(it => it.use != "attack").map(it => it + if it.use == "feature" { (cost: "always on") })
  let traits = s.choices.filter(it => it.source != "Class" and it.text != "").map(it => it + (cost: if it.source == "Added" { "" } else { it.source }))
  let armor = s.armor.values().filter(it => it.text != "").map(it => it + (cost: ""))
  let aside(it) = (if it.count > 1 { "×" + str(it.count) }, if it.in_use == false and not s.is_stat_block { "in the pack" }).filter(part => part != none).join(" ", default: "")
  let carried(it) = it + (cost: aside(it))
  let loot = s.carried.map(it => carried(it) + (text: "")) + if s.money > 0 { ((name: "Money", origin: "", cost: "", text: str(s.money)),) }
  (
    tracks: (
      s.pools.health, s.pools.ap + (full: 0), s.pools.willpower,
      ..("torso", "arms", "legs", "head", "shield").map(piece),
      ..if "natural_armor" in s.pools { (s.pools.natural_armor,) },
    ),
    stats: totals(s, "evasion", "movement", "ap_dice", "damage", "spirit", "strength"),
    attacks: attacks,
    powers: powers,
    traits: traits,
    phases: phases(s),
    cards: attacks.filter(it => s.abilities.any(known => known.name == it.name)) + powers,
    gear-title: if s.is_stat_block { "Loot" } else { "Gear" },
    gear: if job.layout == "phone" { s.carried.map(carried) } else if s.is_stat_block { armor + loot } else { armor + s.carried.filter(it => it.kind != "weapon").map(carried) },
    details: (
      ("attacks", none, moves),
      ("attacks", "Phases", phases(s)),
      ("gear", "Armor", worn),
      ("build", none, s.choices.map(it => it + (cost: it.source))),
      ("build", "Gained by level", s.history.map(((level, gains)) => (name: "Level " + str(level), origin: "", cost: "", text: gains))),
    ),
    rules: rules(s),
  )
}
