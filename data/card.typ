// The index card: 6 x 4 inches. Text shrinks a little to fit; past that, the card grows longer.
//
// Its speed is how often text is laid out: once for each `measure`, and twice more for each grid
// around it. So widths are worked out first, and each part is measured once.
#let card = json(bytes(sys.inputs.card))
#let for-print = sys.inputs.format == "pdf"

#let (width, height, margin) = (6in, 4in, 0.24in)
#let (line-width, top-margin) = (width - 2 * margin, margin + 0.06in)
// However pale a game's colour, it is darkened until it reads as text on paper.
#let readable(colour) = {
  let (lightness, chroma, hue, ..) = oklch(colour).components()
  rgb(oklch(calc.min(lightness, 50%), chroma, hue))
}
#let accent = if card.fate == "ready" { readable(rgb(card.colour).darken(22%)) } else { luma(70) }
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
#let has-no-spaces = "[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
#let breakable(part) = {
  let letters = part.clusters()
  let is-word = letters.len() < 37 and not part.contains(regex(has-no-spaces))
  if is-word { box(letters.join(sym.zws)) } else { letters.join(sym.zws) }
}
#show regex("[^ \t\n]{22,}"): word => {
  word.text.matches(regex("[^-‐–/]+[-‐–/]?|.")).map(part => breakable(part.text)).join()
}

// Text runs the way that its first letter does.
#let leftward = "[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}]"
// The pattern for every letter is slow to build, and most cards can do without it.
#let first-letter-leftward = if sys.inputs.card.contains(regex(leftward)) {
  regex("^\P{L}*[" + leftward + "&&\p{L}]")
}
#let runs-left(words) = first-letter-leftward != none and words.contains(first-letter-leftward)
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

// Each column is a width and a body. Unlike a grid, it can't run on to another page.
#let beside(gap, ..columns) = stack(
  dir: ltr, spacing: gap, ..columns.pos().map(((width, body)) => block(width: width, body)),
)

// The picture comes apart from the card, which typst hashes many times.
#let picture = if "portrait" in sys.inputs { bytes(json(bytes(sys.inputs.portrait))) }

// It keeps its shape, unless it is so narrow or wide that it would be a strip.
#let portrait() = {
  let natural = measure(image(picture))
  let shape = calc.clamp(natural.width / natural.height, 0.66, 1.5)
  let tall = 8.4em.to-absolute() / calc.max(shape, 1)
  let cropped = image(picture, width: tall * shape, height: tall, fit: "cover", alt: "Portrait")
  (tall * shape, box(clip: true, radius: 3pt, stroke: rule, cropped))
}

#let badge(body, ..style) = box(inset: (x: 0.6em, y: 0.45em), radius: 2pt, ..style, body)

#let badges() = {
  let title = caption(phrase(card.game), fill: white)
  let wide = if measure(title).width > 1.4in { 1.5in } else { auto }
  let both = align(right, stack(
    spacing: 0.4em,
    badge(title, fill: accent, width: wide),
    if card.fate != "ready" { badge(caption(card.fate), stroke: accent) },
  ))
  (measure(both).width, both)
}

#let heading-band(room) = {
  let (gap, badges) = (1em.to-absolute(), badges())
  let words = {
    let most = if picture == none { 24 } else { 18 }
    let size = if card.name.clusters().len() > most { 1.6em } else { 2.3em }
    text(size: size, weight: "bold", phrase(card.name))
    if card.headline != "" {
      block(above: 0.9em, text(size: 1.05em, fill: accent, weight: "bold", phrase(card.headline)))
    }
    if card.description != "" {
      block(above: 0.55em, directed(card.description, emph(card.description)))
    }
  }
  beside(gap, (room - gap - badges.first(), words), badges)
}

// "14 (+2)" is drawn as a large score and a small modifier.
#let main-and-rest = regex("(?s)^(.*?)( \(.*\))?$")
#let score(value) = {
  let (main, rest) = value.match(main-and-rest).captures
  text(size: if main.clusters().len() > 6 { 1em } else { 1.6em }, weight: "bold", main)
  if rest != none { text(size: 0.9em, fill: faint, rest.replace(" ", sym.space.nobreak)) }
}

// As many boxes to a row as leave room for the longest word, in rows of equal length.
#let stat-boxes(room) = {
  let (gap, inset) = (0.35em.to-absolute(), 0.3em.to-absolute())
  let parts = card.stats.map(((name, value)) => (..name.split().map(caption), score(value)))
  let widest = measure(stack(..parts.flatten())).width + 2 * inset
  let most = calc.max(calc.floor((room + gap) / (widest + gap)), 1)
  let columns = calc.ceil(card.stats.len() / calc.ceil(card.stats.len() / most))
  grid(
    // One or two stats make boxes, not banners.
    columns: (calc.min((room + gap) / columns - gap, calc.max(widest, 1.9in)),) * columns,
    gutter: gap,
    ..card.stats.map(((name, value)) => grid.cell(fill: tint, inset: (x: inset, y: 0.5em), align(
      center + bottom,
      stack(spacing: 0.45em, caption(phrase(name)), score(value)),
    ))),
  )
}

#let top-half() = {
  let words(room) = {
    heading-band(room)
    if card.stats != () { block(above: 0.9em, stat-boxes(room)) }
  }
  if picture == none { return words(line-width) }
  let (gap, portrait) = (1em.to-absolute(), portrait())
  let room = line-width - gap - portrait.first()
  beside(gap, portrait, (room, words(room)))
}

#let dots = box(width: 1fr, line(
  length: 100%, stroke: (paint: accent.lighten(45%), thickness: 0.7pt, dash: (0.7pt, 2.4pt)),
))

// A line may break before the dots, and not after them.
#let leader(name, value) = par[#name #sym.zws#sym.wj#dots#sym.wj#h(0.3em)#sym.wj#value]

// Small pools get circles to pencil in; large ones get their figures.
#let tracker(t) = {
  let value = strong(str(t.value))
  if t.maximum != none and t.maximum in range(1, 11) {
    value = range(t.maximum)
      .map(n => box(circle(
        radius: 0.3em, stroke: 0.6pt + accent, fill: if n < t.value { accent.lighten(65%) },
      )))
      .join(h(0.13em))
  } else if t.maximum != none { value += [ \/ #t.maximum] }
  let note = if t.note != "" { box(text(size: 0.85em, fill: faint, style: "italic", t.note)) }
  leader([#phrase(t.name) #note], box(value))
}

// Hundreds of tiny lines would make a card yards long.
#let bounded(value) = if value.matches("\n").len() > 30 { value.replace("\n", " / ") } else { value }

#let run-in(items) = directed(
  items.first(),
  par(items.map(phrase).join([ #text(fill: accent)[·] ])),
)

// Names with numbers get a line each. Names alone run on.
#let scores(facts) = if facts.all(((_, value)) => value == "") {
  run-in(facts.map(array.first))
} else {
  for (name, value) in facts {
    if value == "" { par(phrase(name)) } else { leader(phrase(name), strong(value)) }
  }
}

#let compact-section(s) = part(s.title, layout(room => {
  let widths = s.facts.map(((name, value)) => measure[#name #h(2.5em) #strong(value)].width)
  let columns = calc.clamp(calc.floor(room.width / calc.max(..widths)), 1, 3)
  grid(
    columns: (1fr,) * columns,
    column-gutter: 1.2em,
    row-gutter: 0.55em,
    ..s.facts.map(fact => scores((fact,))),
  )
}))

#let comma-or-break = regex("[,\n]")
#let prose-section(s) = part(s.title, {
  let facts = s.facts.map(((label, value)) => (label, bounded(value)))
  let short = facts.all(((label, value)) => label == "" and not value.contains(comma-or-break))
  if short {
    run-in(facts.map(array.last))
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

#let skills = if card.skills != () { part(card.skills_title, scores(card.skills)) }
#let status = if card.trackers != () { part("Status", card.trackers.map(tracker).join()) }
#let sections = {
  card.sections.map(s => if s.compact { compact-section(s) } else { prose-section(s) }).join()
  if card.house_rules != () { part("House rules", card.house_rules.join("; ")) }
}

#let tall(body, width: line-width) = measure(body, width: width).height

// Numbers on the left and words on the right, unless that leaves the columns badly uneven.
#let bottom-half() = {
  if skills == none and status == none { return (body: sections, height: tall(sections)) }
  let gap = 1.6em.to-absolute()
  let widths = (0.4, 0.6).map(share => share * (line-width - gap))
  let side-by-side(..sides) = {
    let heights = sides.pos().zip(widths).map(((side, width)) => tall(side, width: width))
    let height = calc.max(..heights)
    // Only a row that may run on to another page needs to find its own height.
    let rows = if height < 4in { height } else { auto }
    let body = grid(columns: widths, rows: rows, column-gutter: gap, ..sides)
    (body: body, height: height, excess: heights.first() - heights.last())
  }
  let usual = side-by-side(skills + status, sections)
  if card.trackers.len() > 5 {
    let above = if skills == none { sections } else { side-by-side(skills, sections).body }
    let across = {
      if above != none { block(below: 0.95em, above) }
      part("Status", grid(
        columns: (1fr,) * 3, column-gutter: gap, row-gutter: 0.55em, ..card.trackers.map(tracker),
      ))
    }
    let height = tall(across)
    if height < usual.height { return (body: across, height: height) }
  }
  if skills != none and usual.excess > 0.6in {
    let moved = side-by-side(skills, status + sections)
    if moved.height + 0.6in < usual.height { return moved }
  }
  usual
}

#let credit = block(width: line-width, text(size: 6pt, fill: faint, card.credit))
#let colour-band = place(top, rect(width: 100%, height: 0.09in, fill: accent))
#let cut-line = if for-print { (paint: luma(150), thickness: 0.4pt, dash: "dashed") }

// The credit is placed at the foot of the card, in room that is left for it.
#let face(body, used, foot) = {
  // A card too long for a sheet of paper runs on to another.
  let runs-on = for-print and used + foot > 10in
  set page(height: 10.5in) if runs-on
  block(
    width: width,
    height: if runs-on { auto } else { calc.max(height, used + foot) },
    fill: if not for-print { rgb("#fffdf7") },
    stroke: cut-line,
    {
      colour-band
      // Whatever room is left is ruled, for pencil notes.
      for n in range(1, calc.floor((height - used - foot) / 0.22in) + 1) {
        let ruling = line(length: line-width, stroke: rule)
        place(top, dx: margin, dy: used + 0.02in + n * 0.22in, ruling)
      }
      block(width: width, inset: (x: margin, top: top-margin, bottom: margin), {
        body
        block(above: 0pt, height: foot - margin)
      })
      place(bottom, dx: margin, dy: -0.14in, credit)
    },
  )
}

#let in-first-that-fits(size, ..smaller) = {
  set text(size: size)
  context {
    let (upper, lower) = (top-half(), bottom-half())
    let used = top-margin + tall(upper) + size + lower.height
    let foot = tall(credit) + margin
    if used + foot <= height or smaller.pos() == () {
      return face(block(below: size, upper) + lower.body, used, foot)
    }
    // Past twice the height, no size will fit.
    if used > 2 * height { in-first-that-fits(smaller.pos().last()) } else {
      in-first-that-fits(..smaller)
    }
  }
}

#in-first-that-fits(10pt, 9pt, 8pt, 7.5pt)
