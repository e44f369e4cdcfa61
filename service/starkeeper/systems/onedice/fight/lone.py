"""Characters in a scene that is not a fight, where nobody is asked for a reaction."""

from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, StandingChoice, StandingChoices
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules.characters import ready


def taking_part(id_: str, character: Character, field: str, options: Options | None, **always: bool) -> Combatant:
    """Wrap a character who takes the reactions named in `always`, and declines the rest."""
    choices = StandingChoices()
    for choice in choices.desc().fields:
        setattr(choices, choice.name, StandingChoice.ALWAYS if always.get(choice.name) else StandingChoice.NEVER)
    return Combatant(id=id_, side=id_, character=ready(character, field, options), standing=choices)
