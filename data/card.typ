// The index card: 6 x 4 inches. Text shrinks a little to fit; past that, the card grows longer.
#let card = json(bytes(sys.inputs.card))
#let for-print = sys.inputs.format == "pdf"

#let (width, height, margin) = (6in, 4in, 0.24in)
#let accent = if card.fate == "ready" { rgb(card.colour).darken(22%) } else { luma(70) }
#let tint = accent.lighten(90%)
#let rule = 0.5pt + accent.lighten(60%)
#let (ink, faint) = (luma(25), luma(95))

// These two fonts come with typst. It looks among the system's for anything that they lack.
#set text(font: "Libertinus Serif", fill: ink, number-type: "lining")
#set par(leading: 0.42em, spacing: 0.55em)
#set document(title: card.name)
#set page(width: auto, height: auto, margin: if for-print { 0.25in } else { 0pt })

// A long word breaks at its hyphens. A part breaks elsewhere only if no line can hold it, and the
// very longest, which are no words at all, simply run on.
#let has-no-spaces = regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
#let breakable(part) = {
  let letters = part.clusters()
  let is-word = letters.len() < 37 and not part.contains(has-no-spaces)
  if is-word { box(letters.join(sym.zws)) } else { letters.join(sym.zws) }
}
#show regex("\S{22,}"): word => {
  word.text.matches(regex("[^-‐–/]+[-‐–/]?|.")).map(part => breakable(part.text)).join()
}

// Text runs the way that its first letter does.
#let runs-left(words) = words.contains(
  regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}&&\p{L}]"),
)
#let directed(words, body) = if runs-left(words) {
  block(width: 100%, { set text(dir: rtl); set align(right); body })
} else { body }
// The same for a phrase inside a line, which keeps its punctuation to itself.
#let phrase(words) = if runs-left(words) { "\u{2067}" + words + "\u{2069}" } else { words }

#let caption(body, fill: accent) = text(
  font: "DejaVu Sans Mono", size: 0.62em, weight: "bold", tracking: 0.08em, fill: fill, upper(body),
)

#let part(title, body) = block(below: 0.95em, {
  block(width: 100%, below: 0.5em, inset: (bottom: 0.28em), stroke: (bottom: rule), caption(title))
  body
})

#let heading-band = grid(
  columns: (1fr, auto),
  column-gutter: 1em,
  align: (bottom, top + right),
  {
    let size = if card.name.clusters().len() > 24 { 1.6em } else { 2.3em }
    text(size: size, weight: "bold", phrase(card.name))
    block(above: 0.9em, text(size: 1.05em, fill: accent, weight: "bold", phrase(card.headline)))
    if card.description != "" {
      block(above: 0.55em, directed(card.description, emph(card.description)))
    }
  },
  stack(
    spacing: 0.4em,
    box(fill: accent, inset: (x: 0.6em, y: 0.45em), radius: 2pt, caption(card.game, fill: white)),
    if card.fate != "ready" {
      box(stroke: accent, inset: (x: 0.6em, y: 0.45em), radius: 2pt, caption(card.fate))
    },
  ),
)

#let stat-boxes = grid(
  columns: (1fr,) * calc.max(card.stats.len(), 1),
  column-gutter: 0.35em,
  ..card.stats.map(((name, value)) => block(
    width: 100%, fill: tint, radius: 3pt, inset: (y: 0.5em),
    align(center, stack(spacing: 0.45em, caption(name), text(size: 1.6em, weight: "bold", value))),
  )),
)

#let dots = box(width: 1fr, line(
  length: 100%, stroke: (paint: accent.lighten(45%), thickness: 0.7pt, dash: (0.7pt, 2.4pt)),
))

#let leader(name, value) = grid(
  columns: (1fr, auto),
  column-gutter: 0.3em,
  align: bottom,
  [#name #dots],
  value,
)

// Small pools get circles to pencil in; large ones get their figures.
#let tracker(t) = {
  let value = strong(str(t.value))
  if t.maximum != none and t.maximum in range(1, 11) {
    value = range(t.maximum)
      .map(n => box(baseline: 0.05em, circle(
        radius: 0.3em, stroke: 0.6pt + accent, fill: if n < t.value { accent.lighten(65%) },
      )))
      .join(h(0.13em))
  } else if t.maximum != none { value += [ \/ #t.maximum] }
  leader([#phrase(t.name) #text(size: 0.85em, fill: faint, style: "italic", t.note)], value)
}

// Hundreds of tiny lines would make a card yards long.
#let bounded(value) = if value.matches("\n").len() > 30 { value.replace("\n", " / ") } else { value }

#let section(s) = part(s.title, {
  let facts = s.facts.map(((label, value)) => (label, bounded(value)))
  let short = facts.all(((label, value)) => label == "" and not value.contains(regex("[,\n]")))
  if short {
    let items = facts.map(fact => fact.last())
    directed(items.first(), par(items.map(phrase).join([ #text(fill: accent)[·] ])))
  } else {
    for (label, value) in facts {
      for (n, line) in value.split("\n").enumerate() {
        let lead = if n == 0 { label } else { "" }
        let body = if lead != "" [#strong(phrase(lead)) #phrase(line)] else if line != "" { line } else [~]
        directed(lead + line, par(hanging-indent: 0.8em, body))
      }
    }
  }
})

#let face(size) = block(width: width, inset: (x: margin, top: margin + 0.06in, bottom: 0.3in), {
  set text(size: size)
  heading-band
  block(above: 0.9em, below: 1em, stat-boxes)
  grid(
    columns: (2fr, 3fr),
    column-gutter: 1.6em,
    {
      if card.skills != () {
        part(card.skills_title, for (name, value) in card.skills { leader(phrase(name), strong(value)) })
      }
      if card.trackers != () { part("Status", card.trackers.map(tracker).join()) }
    },
    {
      card.sections.map(section).join()
      if card.house_rules != () { part("House rules", card.house_rules.join("; ")) }
    },
  )
})

#let colour-band = place(top, rect(width: 100%, height: 0.09in, fill: accent))
#let cut-line = if for-print { (paint: luma(150), thickness: 0.4pt, dash: "dashed") }

#context {
  let size = (10pt, 9pt, 8pt).find(size => measure(face(size)).height <= height)
  let body = face(if size == none { 7.5pt } else { size })
  let used = measure(body).height
  // A card too long for a sheet of paper runs on to another.
  let runs-on = for-print and used > 10in
  set page(height: 10.5in) if runs-on
  block(
    width: width,
    height: if runs-on { auto } else { calc.max(height, used) },
    fill: if not for-print { rgb("#fffdf7") },
    stroke: cut-line,
    {
      colour-band
      // Whatever room is left is ruled, for pencil notes.
      for n in range(1, calc.floor((height - used) / 0.22in) + 1) {
        let ruling = line(length: width - 2 * margin, stroke: rule)
        place(top, dx: margin, dy: used - 0.28in + n * 0.22in, ruling)
      }
      body
      place(bottom, dx: margin, dy: -0.14in, text(size: 6pt, fill: faint, card.credit))
    },
  )
}
