"""What the tests of the games' own screens share."""

import re


def open_maker(me, title):
    """Reach a maker as a person does, by the links from the cast."""
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow(title)


def jump_to_maker(me, game, *address):
    me.jump("cast", "add", game, *address)


def pick(me, name):
    """Pick an entry of a catalogue, whose button has its name first."""
    me.press(re.compile(rf"^{re.escape(name)} "))


def records(person):
    return person.do("GET", "/records")["records"]


def panel(me, title):
    return me.page.get_by_role("region", name=title, exact=True)
