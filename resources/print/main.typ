// Lays out a print job: each character through its own game's templates, with its file attached.
#import "common.typ": job, needs, pages

#set document(title: job.title, date: none)
#set page(paper: if job.paper == "a4" { "a4" } else { "us-letter" })
// Composing accents and looking for long words each take a tenth of the time, and are seldom needed.
#set text(font: "Inter", size: 8.5pt, features: (calt: 0, ccmp: int(needs.accents)))
#set par(leading: 0.55em, spacing: 0.55em)
#set block(spacing: 0pt)
// A very long word breaks anywhere, and so stays on the page.
#show: body => if needs.breaks {
  show regex("[!-,.0-~¡-ӿ]{28,}"): word => word.text.clusters().map(box).join()
  body
} else { body }

#let briefed(data) = {
  import "/" + data.system + "/brief.typ": brief
  data + brief(data)
}

#if job.layout == "sheets" {
  for data in job.sheets {
    import "/" + data.system + "/sheet.typ": sheet
    pages(data, sheet(data))
  }
} else if job.layout == "phone" {
  import "phone.typ": phone
  for data in job.sheets { phone(briefed(data)) }
} else {
  import "briefs.typ": layouts
  layouts.at(job.layout)(job.sheets.map(briefed))
}

#for (name, file) in json(bytes(sys.inputs.attachments)) {
  pdf.attach(name, bytes(file), mime-type: "application/json", description: "An arpdesk character")
}
