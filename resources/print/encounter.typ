// The summary of an encounter, which stands above its NPCs' cards.
#import "common.typ": job, bold, grey, hairline, small

#let part(heading, body) = block(width: 100%, above: 12pt, {
  block(sticky: true, below: 6pt, text(size: 7pt, weight: 700, tracking: 0.5pt, fill: grey, upper(heading)))
  body
})

#let summary(it) = block(below: 16pt, {
  set text(size: 9.5pt)
  block(width: 100%, inset: (bottom: 8pt), stroke: (bottom: 0.9pt), {
    text(size: if job.title.len() > 40 { 12pt } else { 20pt }, weight: 700, job.title)
    h(1fr)
    small[#it.game encounter]
  })
  if it.notes != "" { part("Notes", it.notes) }
  for group in it.groups.filter(group => group.rows != ()) {
    part(group.heading, grid(
      columns: (150pt, 1fr, auto), column-gutter: 9pt, inset: (y: 4pt), stroke: (top: hairline),
      ..group.rows.map(((title, description, remark)) => (bold(title), description, text(fill: grey, remark))).flatten(),
    ))
  }
  if it.treasure != "" { part("Treasure", it.treasure) }
})
