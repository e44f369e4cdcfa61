"""Buttons and menus. Each one's id says what it does, so it still works after the bot restarts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle, ui

from starkeeper.bot.store import Panel
from starkeeper.bot.text import clip, digest, plain

COLOUR = discord.Colour(0x3BA3C4)
MOST_OPTIONS = 25
PAGE_MARK = "page:"
"""The prefix of a menu option that turns the menu to another page."""
_PAGE_OF_OPTIONS = MOST_OPTIONS - 2


class Option(NamedTuple):
    value: str
    label: str
    help: str = ""

    @property
    def token(self) -> str:
        """A short stand-in for the value, because Discord limits a value to 100 characters."""
        return digest(self.value)


class Screen(NamedTuple):
    embed: discord.Embed
    controls: "Controls"


def private_embed(title: str, text: str, panel: Panel) -> discord.Embed:
    embed = discord.Embed(title=clip(plain(title), 256), description=text, colour=COLOUR)
    return embed.set_footer(text=f"Who sees what you do here: {panel.secret}") if panel.secret else embed


def page_of(options: Sequence[Option], page: int | None, chosen: Collection[str] = ()) -> tuple[int, Sequence[Option]]:
    """Return a page's number and its options. If `page` is None, use the page that has the first chosen option."""
    if len(options) <= MOST_OPTIONS:
        return 0, options
    if page is None:
        page = next((place for place, one in enumerate(options) if one.value in chosen), 0) // _PAGE_OF_OPTIONS
    page = min(page, (len(options) - 1) // _PAGE_OF_OPTIONS)
    return page, options[page * _PAGE_OF_OPTIONS : (page + 1) * _PAGE_OF_OPTIONS]


class Controls(ui.View):
    """The buttons and menus of one message.

    Each has the id `OWNER:ACTION:ARGUMENT`. The owner is a panel's id, or a fixed word such as `turn`.
    """

    def __init__(self, owner: str) -> None:
        super().__init__(timeout=None)
        self._owner = owner
        self.stop()  # discord.py would otherwise keep it in memory, to wait for presses.

    def button(
        self, label: str, action: str, argument: str = "", *, row: int = 4, style: ButtonStyle = ButtonStyle.secondary
    ) -> None:
        custom_id = f"{self._owner}:{action}:{argument}"
        self.add_item(ui.Button(label=clip(label, 80), custom_id=custom_id, row=row, style=style))

    def menu(
        self,
        prompt: str,
        action: str,
        argument: str,
        options: Sequence[Option],
        *,
        row: int,
        page: int | None,
        chosen: Collection[str] = (),
        most: int = 1,
    ) -> None:
        page, shown = page_of(options, page, chosen)
        menu: ui.Select[Controls] = ui.Select(custom_id=f"{self._owner}:{action}:{argument}", row=row)
        if page:
            menu.add_option(label="◂ Earlier choices", value=f"{PAGE_MARK}{page - 1}")
        for one in shown:
            label = clip(one.label.strip() or "Unnamed", 100)
            about = clip(one.help, 100) or None
            menu.add_option(label=label, value=one.token, description=about, default=one.value in chosen)
        if shown[-1] is not options[-1]:
            menu.add_option(label="More choices ▸", value=f"{PAGE_MARK}{page + 1}")
        menu.placeholder = clip(prompt, 150)
        if most > 1:
            menu.min_values = 0
            menu.max_values = min(most + len(menu.options) - len(shown), len(menu.options))
        self.add_item(menu)
