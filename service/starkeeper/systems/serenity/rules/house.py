"""The options and catalogues that a call is played under, with every default filled in."""

from starkeeper.gen.serenity.v1.character_pb import Condition
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.systems.serenity.catalog import ARMOUR, PRICES, SKILLS, WEAPONS
from starkeeper.systems.serenity.rules.ranges import Ranges
from starkeeper.systems.serenity.rules.steps import EASY


class House:
    def __init__(self, options: Options | None) -> None:
        options = options or Options()
        given = options.has_field
        homebrew = options.homebrew
        self.bought_die_botches = options.bought_die_botches
        point_blank = options.point_blank_feet if given("point_blank_feet") else 10
        self.ranges = Ranges(point_blank, tuple(options.range_steps) or (0, -2, -4))
        self.unarmed_all_stun = options.unarmed_all_stun or not given("unarmed_all_stun")
        self.pass_out_above_life_points = options.pass_out_above_life_points
        self.dying_difficulty = options.dying_difficulty if given("dying_difficulty") else EASY
        self.mortally_wounded = Condition.DEAD if options.dies_at_once else Condition.DYING
        self.hours_per_stun = options.hours_per_stun or 2
        self.second_wind = options.second_wind or not given("second_wind")
        self.initiative_each_round = options.initiative_each_round
        self.pro_rata = options.pro_rata
        # The rules ask for skills by the book's spelling, so homebrew cannot respell one.
        self.skills = SKILLS.plus(homebrew.skills).plus(SKILLS) if homebrew and homebrew.skills else SKILLS
        self.weapons = WEAPONS.plus(homebrew.weapons) if homebrew else WEAPONS
        self.armour = ARMOUR.plus(homebrew.armour) if homebrew else ARMOUR
        self.prices = PRICES.plus(homebrew.prices) if homebrew else PRICES
