"""The Gamekeeper's override, which sets a participant's figures or ends the challenge."""

from starkeeper.core.messages import copy_of
from starkeeper.engine.rules import Move
from starkeeper.gen.adventure.v1.challenge_pb import EventKind, Override
from starkeeper.systems.adventure.challenge.game import AnyGame
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.rules.characters import conscious, ready


def check_override(game: AnyGame, actor: Member, target: str, override: Override) -> Move:
    game.require_members([target or game.lead.id], "target")
    who = game.member(target or game.lead.id)
    figures = {field.name: override[field] for field in override if field.name != "outcome"}
    trial = copy_of(who.sheet)
    for figure, value in figures.items():
        setattr(trial, figure, value)
    ready(trial, game.skills, "override")

    def play() -> None:
        game.actor = actor
        game.target = target
        was_conscious = conscious(who.sheet)
        with game.if_noticed(who):
            game.tell("The Gamekeeper overrules the game.")
            game.note(EventKind.ACTION, "override", about=())
            _set_figures(game, who, figures)
            fell = was_conscious and not conscious(who.sheet)
            if fell:
                game.tell_of(who, "falls")
        if override.outcome:
            game.end(override.outcome, f"The Gamekeeper ends the challenge: {override.outcome.name.lower()}.")
        elif fell:
            game.falls(who)

    return Move(actor, play)


def _set_figures(game: AnyGame, who: Member, figures: dict[str, int]) -> None:
    for figure, value in figures.items():
        setattr(who.sheet, figure, value)
        game.say_of(who, f"now has {value} {figure.replace('_', ' ').title()}")
