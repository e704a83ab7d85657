// Pages of cards at poker size, 2.5 × 3.5 inches, with marks to cut along.
#import "common.typ": *

#let (card-width, card-height) = (2.5in, 3.5in)

// Marks at both ends of each cut, and a small cross at each corner of a card. A printer may leave
// the outer quarter inch blank, so in a narrow margin the marks move in between the cards' frames.
#let cut-marks(columns, rows) = context {
  let (width, height) = (columns * card-width, rows * card-height)
  let mark(x, y, ..way) = place(dx: x, dy: y, line(stroke: 0.4pt, ..way))
  let (xs, ys) = (range(columns + 1).map(n => n * card-width), range(rows + 1).map(n => n * card-height))
  let starts(length, spare) = {
    let reach = calc.max(0pt, calc.min(14pt, spare / 2 - 0.25in))
    (-reach, length + reach - 12pt)
  }
  for x in xs { for y in starts(height, page.height - 3 * card-height) { mark(x, y, angle: 90deg, length: 12pt) } }
  for y in ys { for x in starts(width, page.width - 3 * card-width) { mark(x, y, length: 12pt) } }
  for x in xs { for y in ys {
    mark(x - 2pt, y, length: 4pt)
    mark(x, y - 2pt, angle: 90deg, length: 4pt)
  } }
}

// Nine cards touch each other in the middle of a page, so that one cut serves two of them.
// Letter paper has no room left for a footer.
#let poker-pages(cards) = for nine in cards.chunks(9) {
  page(margin: 0pt, footer: none, place(center + horizon, block(width: 3 * card-width, height: 3 * card-height, {
    set align(top + left)
    for (n, card) in nine.enumerate() {
      place(dx: calc.rem(n, 3) * card-width, dy: calc.quo(n, 3) * card-height, block(width: card-width, height: card-height, card))
    }
    cut-marks(calc.min(3, nine.len()), calc.ceil(nine.len() / 3))
  })))
}
