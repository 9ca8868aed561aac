#let note = json(bytes(sys.inputs.note))
#let accent = rgb("17666b")
#let muted(words) = text(size: 8.5pt, fill: rgb("596466"), words)

#set document(title: note.title)
#set text(size: 10.5pt, lang: "en")
// Every page says whose it is and whether it is signed, since pages get separated.
#set page(
  paper: "a4",
  margin: (x: 2cm, y: 2.2cm),
  header: muted[#note.client #h(1fr) #note.status],
  footer: context muted[#h(1fr) #counter(page).display("1 of 1", both: true)],
)
#show heading.where(level: 2): set text(size: 11.5pt, fill: accent)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
#set grid(columns: (3.1cm, 1fr), column-gutter: 0.3cm, row-gutter: 0.85em)

= #note.title
#strong(note.client) · #note.covers \
#strong(note.status)

#for part in note.parts [
  == #part.title
  #if part.lines.len() > 0 { grid(..part.lines.map(line => (
    muted(line.subject),
    [#if line.quoted { emph(line.text) } else { line.text } #box(muted(line.detail))],
  )).flatten()) }
  #for remark in part.notes { par(remark) }
]

#if note.evidence.len() > 0 [
  == Evidence
  #set text(size: 9.5pt)
  #grid(..note.evidence.enumerate(start: 1).map(((number, (day, words))) => (
    muted[\[#number\] #day],
    emph(words),
  )).flatten())
]

#v(1.5em)
#muted(note.small_print)
