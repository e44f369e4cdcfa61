"""Starkeeper's prints: msgspec models in, bytes out, and nothing of the service.

Every document is `render_x(model, page: PageSetup) -> Printed`, and the same input gives the same bytes.

    sheet.render_sheets     OneDice character sheets: filled, blank or fillable
    report.render_report    blocks flowed over numbered pages: ship sheets, rosters, references, atlases
    cards.render_cards      blocks on cards, several to a page, with cut marks
    drawing.render_pdf, render_svg, render_png      one vector drawing in three formats
    tiles.render_tiles      one drawing at true size, over several sheets with overlaps and marks

A game needs no drawing code. It maps its state to the models in `blocks` and picks a document:

    hull = Track("Hull", maximum=400, current=310, marks=[Mark(200, "-1 to all rolls")])
    body = [Figures([Figure("Speed", "4"), Figure("Defence", "9")]), hull]
    render_cards(Deck("Ships", [Card("Kestrel", body, subtitle="Scout")]), PageSetup())
    render_report(Report("Ships", [Section("Kestrel", body)]), PageSetup(paper="Letter"))

Pass text as typed, with no escaping: there is no markup. Blocks wrap and continue on their own, so never shorten
anything. Hand `Printed.warnings` on to the user.

For a map, build a `drawing.Drawing` from the models in `shapes`. The origin is the top left and y runs down. A `Text`
is one line and does not wrap: `text.measure`, `text.wrap` and `text.fit` size it, and `theme.theme_for` has the house
colours. `blocks.Picture` puts a drawing in a report or on a card, and `blocks.Diagram` one that is made to measure.
No type on paper may be smaller than `text.SMALLEST`.

Inside, `layout` turns blocks into strips of shapes, `flow` deals strips onto pages, and `writer` turns shapes into PDF.
In tests, `support.pdf` gives a PDF's text and `assert_legible`, which fails on small, overlapping or stray text.
"""
