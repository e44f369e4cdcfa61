"""Print models that use every feature, around any text."""

from starkeeper_pdf import blocks as b
from starkeeper_pdf import shapes as s
from starkeeper_pdf.sheet import Sheet, SheetItem, SheetSkill, SheetWeapon

GREY = Sheet(
    name="Grey Asher", job="Bodyguard", species="Human", level=1, experience=0, credits=1250,
    strong=3, clever=1, quick=2, health=7, max_health=9, defence=9, move=20, stunt_points=6,
    skills=[
        SheetSkill("Bruiser", "Strong", 2, 5), SheetSkill("Dodgy", "Clever", 1, 2),
        SheetSkill("Security", "Clever", 1, 2), SheetSkill("Shooting", "Clever", 1, 2),
        SheetSkill("Sneaky", "Quick", 1, 3),
    ],
    weapons=[SheetWeapon("Laser pistol", 2, "+3", "50 m", "Energy"), SheetWeapon("Fists", 5, "+0", "Close")],
    gear=[SheetItem("Medi-pack", "Restores 2 Health", 2), SheetItem("Communicator"), SheetItem("Rugged clothing")],
    conditions=["Winded"],
    notes="Owes a favour to the harbour master of Tycho Deep, and would rather not be reminded of it.",
    footer="An unofficial aid for OneDice Space by Peter Cakebread, Ken Walton and Adrian Jones.",
)  # fmt: skip


def sheet_of(words, count=1):
    items = [SheetItem(words, words, 2)] * count
    return Sheet(
        name=words, job=words, species=words, level=10, experience=10**9, credits=-(2**63),
        strong=120, clever=1, quick=2, psi=3, health=1234, max_health=2000, defence=2**31, move=0, stunt_points=9,
        skills=[SheetSkill(words, words, 2, -1)] * count, weapons=[SheetWeapon(words, 0, words, words, words)] * count,
        psi_powers=items, gear=items, traits=items, conditions=[words], notes=words, footer=words,
    )  # fmt: skip


def chart(label="Tycho"):
    shapes = [
        s.Polygon([(10, 10), (90, 10), (50, 70)], fill="#0b7285", opacity=0.5),
        s.Line([(0, 88), (200, 80)], stroke="#ff0000", dash=(4, 2)),
        s.Circle(150, 40, 20, fill="#ffcc00", stroke="#000000"),
        s.Group([s.Ellipse(0, 0, 35, 8, stroke="#000000")], 150, 40, angle=-20),
        s.Text(100, 90, label, 14, "bold", align="centre", halo="#ffffff"),
    ]
    return s.Drawing(200, 100, shapes, "#ffffff", label)


def blocks_of(words):
    return [
        b.Heading(words, note=words, anchor="top"),
        b.Paragraph(words, lead=words),
        b.Figures([b.Figure(words, "12", words), b.Figure("Speed", words), b.Figure("Crew", "2,000")]),
        b.Track(words, 2000, 1430, [b.Mark(1000, words), b.Mark(333, "Adrift"), b.Mark(0, "Explodes")]),
        b.Columns([[b.Heading(words, 2), b.KeyValues([(words, words)] * 2)], [b.Bullets([words] * 2, numbered=True)]]),
        b.Table(
            [b.Column(words), b.Column("Roll", "right", bold=True), b.Column("Effect")], [[words, "+1", words]] * 2
        ),
        b.Together([b.BoxGrid([b.Box(words, words), b.Box("Helm", crossed=True), b.Box("Guns", words)])]),
        b.Picture(chart(), 60, words),
        b.References([b.Reference(words, "top")] * 3, columns=2),
        b.WriteIn(1, words),
    ]
