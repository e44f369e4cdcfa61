"""The token of each member of a line-up. Tokens lie where players see them, so they show what players know."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import structs

from starkeeper.api.line_up import Member
from starkeeper.core.collation import sort_key
from starkeeper.core.errors import invalid, within
from starkeeper.engine.art import art_of, portrait_of
from starkeeper.engine.prints import completed
from starkeeper.secrecy.subjects import OPAQUE, subject_of
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.progress import step
from starkeeper_pdf.tokens import Token

MOST_TOKENS = 1000


class Tokens(NamedTuple):
    in_view: list[Token]
    kept_back: list[Token]
    """The tokens of those whom players have not seen, and the true tokens of those whom they know only in part."""


def _name(member: Member, thing: Any) -> tuple[str, bool]:
    """Return the name for a token, and whether that is a stand-in such as `Stranger`."""
    names = (getattr(thing, field, "") for field in ("name", "model", "hull"))
    if name := next((name for name in names if name and isinstance(name, str)), ""):
        return name, False
    if thing is not None and thing.secrecy is None:
        return thing.desc().name, False
    stand_ins = subject_of(member.whole).stand_ins
    return stand_ins.for_id(member.id) if member.id.startswith(OPAQUE) else stand_ins.numbered, True


def token_of(member: Member, thing: Any, options: Any, page: PageSetup) -> Token:
    """Return a member's token. `thing` is the copy that its readers may see, or None if they know nothing."""
    step()
    name, is_unknown = _name(member, thing)
    is_large = member.is_huge or member.whole.desc().name == "Vehicle"
    is_craft = member.whole.desc().name in ("Empire", "Ship", "Vehicle")
    if thing is None:
        return Token(name, member.side, is_unknown=True, is_large=is_large, is_craft=is_craft)
    with within(member.field):
        if member.is_given:
            completed(thing, options)  # It refuses a misspelt model, or figures that contradict each other.
        art = art_of(thing, page, options, is_round=True)
    return Token(name, member.side, None, art, bool(portrait_of(thing)), is_unknown, is_large, is_craft)


def _heads(thing: Any) -> int:
    """Return the number in a group of mooks. Return 1 for anything else, or if the number is concealed."""
    return int(thing.count) if hasattr(thing, "count") and thing.has_field("count") else 1


def _numbered(tokens: Sequence[Token], before: Sequence[Token] = ()) -> list[Token]:
    """Number the tokens that share a name, continuing from those `before`, and sort them by side and name."""
    counted = Counter(token.name for token in before)
    totals = counted + Counter(token.name for token in tokens)
    numbered = []
    for token in tokens:
        counted[token.name] += 1
        numbered.append(structs.replace(token, number=counted[token.name]) if totals[token.name] > 1 else token)
    return sorted(numbered, key=lambda token: (token.side, sort_key(token.name)))


def tokens_of(
    members: Sequence[Member], options: Any, page: PageSetup, *, copies: int = 1, with_secrets: bool = False
) -> Tokens:
    if (total := copies * sum(_heads(member.whole) for member in members)) > MOST_TOKENS:
        message = f"That makes {total:,} tokens, and one call prints {MOST_TOKENS:,}. Print fewer at a time."
        raise invalid("INVALID_FIELD", message, "values")
    in_view: list[Token] = []
    kept_back: list[Token] = []
    unmasked: list[Token] = []
    for member in members:
        count = copies * _heads(member.whole)
        if with_secrets and member.seen is None:
            kept_back += [token_of(member, member.whole, options, page)] * count
            continue
        known = token_of(member, member.seen, options, page)
        seen = 0 if member.is_kept_back else min(count, copies * _heads(member.seen))
        in_view += [known] * seen
        kept_back += [known] * (count - seen)
        if with_secrets and member.whole.secrecy and (true := token_of(member, member.whole, options, page)) != known:
            unmasked += [true] * count
    return Tokens(_numbered(in_view), _numbered(kept_back, in_view) + _numbered(unmasked))


def side_names(members: Sequence[Member], *, with_secrets: bool) -> dict[int, str]:
    """Return each side's name, by its number. A side with several names, or only a secret one, gets a general name."""
    names: dict[int, set[str]] = {member.side: set() for member in members}
    for member in members:
        if with_secrets or member.seen is not None:
            names[member.side].add(member.side_name[:1].upper() + member.side_name[1:])
    return {side: _side_name(side, own) for side, own in names.items()}


def _side_name(side: int, names: set[str]) -> str:
    if len(names) == 1 and (name := min(names)):
        return name
    return {0: "The party", 1: "Others"}.get(side, f"Side {side + 1}")
