// What cards and the party summary show of an Arpijia character. See /briefs.typ.
#import "/common.typ": *

#let brief(s) = {
  let piece(slot) = s.pools.at(slot) + if s.advanced and slot in s.locations {
    (label: s.pools.at(slot).label + " " + s.locations.at(slot))
  }
  let attacks = s.attacks.zip(s.attack_sources).map(((it, (_, line, _))) => it + (cost: it.weapon, text: line))
  let powers = s.abilities.filter(it => it.use != "attack").map(it => it + if it.use == "feature" { (cost: "always on") })
  let traits = s.choices.filter(it => it.source != "Class" and it.text != "").map(it => it + (cost: it.source))
  let armor = s.armor.values().filter(it => it.text != "").map(it => it + (cost: ""))
  let aside(it) = (if it.count > 1 { "×" + str(it.count) }, if it.in_use == false { "in the pack" }).filter(part => part != none).join(" ", default: "")
  (
    tracks: (
      s.pools.health, s.pools.ap + (full: 0), s.pools.willpower,
      ..("torso", "arms", "legs", "head", "shield").map(piece),
    ),
    stats: totals(s, "evasion", "movement", "ap_dice", "damage", "spirit", "strength"),
    attacks: attacks,
    powers: powers,
    traits: traits,
    cards: attacks.filter(it => s.abilities.any(known => known.name == it.name)) + powers,
    gear: armor + s.carried.filter(it => it.kind != "weapon").map(it => it + (cost: aside(it))),
    condition: s.state_text,
  )
}
