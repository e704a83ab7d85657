// A character's or the GM's journal, on pages of its own.
#import "common.typ": job, journal-rows, short, small

#set document(title: job.title, date: none)
#set text(font: "Inter", size: 10pt, features: (calt: 0))
#set block(spacing: 0pt)
#set page(paper: if job.paper == "a4" { "a4" } else { "us-letter" }, margin: 48pt, footer: context small[
  #short(job.owner) · Journal · arpdesk #h(1fr) Page #counter(page).display() of #counter(page).final().first()
])
// A very long word breaks anywhere, and so stays on the page.
#show regex("[!-,.-~¡-ӿ]{50,}"): word => word.text.clusters().map(box).join()

#block(width: 100%, inset: (bottom: 9pt), stroke: (bottom: 0.9pt), {
  text(size: if job.owner.len() > 40 { 13pt } else { 22pt }, weight: 700, job.owner)
  h(1fr)
  small(if job.search == "" [Journal] else [Journal entries with “#job.search”])
})

#journal-rows(job.rows)
#if job.rows == () { block(above: 12pt)[There are no entries.] }
