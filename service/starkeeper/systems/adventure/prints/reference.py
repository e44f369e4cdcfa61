"""One page of the general rules, with a table of which role takes each challenge."""

from starkeeper.engine.about import about
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.systems.adventure.catalog import GUIDES, ROLES
from starkeeper.systems.adventure.prints.roles import DICE, FEATS, HARM, TOKENS
from starkeeper_pdf import blocks as b
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section

_CHECK = "Roll a red die for each point of attribute and skill. Most difficulties are from 1 to 5."
_STRESS = "Each point past the limit costs a Hit Point. Any rest clears it."
_COLUMNS = [b.Column("Challenge", bold=True, weight=2), b.Column("Role", weight=1.5), b.Column("To win", weight=7)]


def reference(_options: Options | None, _: PageSetup) -> Report:
    game = about("adventure")
    rolling = b.entries({"A check": _CHECK, **DICE, **TOKENS, "Stress": _STRESS, "Harm": HARM})
    rows = [[guide.title, role.name, guide.goal] for role in ROLES for guide in map(GUIDES.find, role.challenges)]
    blocks: list[b.Block] = [
        b.Columns([[b.Heading("Rolling"), *rolling], [b.Heading("Helping others"), *b.entries(FEATS)]]),
        b.Heading("The challenges", note="Each has an aid of its own"),
        b.Table(_COLUMNS, rows),
    ]
    return Report(game.name, [Section("Rules at a glance", blocks, one_page=True)], game.notice)
