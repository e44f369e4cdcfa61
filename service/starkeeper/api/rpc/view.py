"""Gives views, and runs commands that are not at a table. `table_commands.py` runs those that are."""

from collections.abc import Callable
from functools import partial
from typing import Any

from protobuf.wkt import Any as Packed

from starkeeper.api.calls import is_quote, run
from starkeeper.api.given import given_options, given_thing
from starkeeper.api.methods import method_taking
from starkeeper.api.record_prints import games_print, portrait_in, print_view
from starkeeper.api.scene_copies import carry_back
from starkeeper.api.viewpoints import Holder, LonePlayer, Seat
from starkeeper.club.brief_views import label, open_record
from starkeeper.club.kinds import keepables, kind_of, require_kind
from starkeeper.club.log import PAGE_BYTES
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.standing import is_standing
from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.story import SummingNarrator
from starkeeper.engine.views.reveals import RevealingCall
from starkeeper.engine.views.sheets import Draft, OpenSheet
from starkeeper.engine.views.things import brief_view, open_thing, request_for, require_moment, whole_view
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1 import view_service_pb as pb
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.view_pb import View
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import is_scene


def describe_view(request: pb.DescribeViewRequest) -> View:
    value = given_thing(request.value, "value")
    options = given_options(request.options, value)
    at = Viewpoint(EVERYONE) if request.as_spectator else _holder(request, value, options, _others(request.others))
    if request.brief:
        return _of_kind(brief_view(open_thing(value, options), at), value)
    return describe(value, options, at, request.focus, focus_only=request.focus_only, draft=draft_in(request))


def _holder(
    request: pb.DescribeViewRequest | pb.RunCommandRequest, value: Any, options: Any, others: list[Any]
) -> Viewpoint:
    if not request.alone_as:
        return Holder(options, others)
    if not is_scene(value):
        raise invalid("INVALID_FIELD", "Only a fight, a battle or a challenge is played alone.", "aloneAs")
    return LonePlayer(request.alone_as, value)


def draft_in(request: pb.DescribeViewRequest) -> Draft | None:
    draft = request.draft
    return None if draft is None else Draft(draft.command_id, draft.target, answers_in(draft))


def describe(
    value: Any, options: Any, at: Viewpoint, focus: str, *, focus_only: bool, draft: Draft | None = None
) -> View:
    """Return the view of something that is not stored."""
    return _of_kind(whole_view(open_thing(value, options), at, focus, focus_only=focus_only, draft=draft), value)


def _of_kind(view: View | None, value: Any) -> View:
    if view is None:
        raise not_allowed("CONCEALED", "This is hidden, so there is nothing to show.", "value")
    view.kind = kind_of(value.desc())
    return view


def _others(packed: list[Packed]) -> list[Any]:
    return [given_thing(other, f"others[{place}]") for place, other in enumerate(packed)]


def get_view(request: pb.GetViewRequest, session: Session) -> View:
    return stored_view(request, session)


def stored_view(request: pb.GetViewRequest, session: Session, draft: Draft | None = None) -> View:
    session = session.as_member(request.as_member) if request.as_member else session
    session = session.as_spectator() if request.as_spectator else session
    records = Records(session)
    kept = records.find(request.record_id)
    value = records.open(kept)
    at = Seat(session, records, kept, value)
    thing = open_record(session, kept, value)
    view = whole_view(thing, at, request.focus, focus_only=request.focus_only, draft=draft)
    assert view is not None
    label(view, kept)
    if kept.pending and isinstance(thing, OpenSheet):
        view.warnings = thing.breaches(at)
    view.event = session.table.last_event
    return view


def list_views(request: pb.ListViewsRequest, session: Session) -> pb.ListViewsResponse:
    if request.kind:
        require_kind(request.kind, "kind")
    session = session.as_spectator() if request.as_spectator else session
    records = Records(session)
    at = Viewpoint(session.reader)
    page = pb.ListViewsResponse(event=session.table.last_event)
    size = 0
    for kept in records.listed(request.kind, request.page_token):
        if len(page.views) == (request.page_size or 50) or size > PAGE_BYTES:
            page.next_page_token = page.views[-1].record_id
            break
        view = brief_view(open_record(session, kept, records.open(kept)), at)
        assert view is not None
        label(view, kept)
        view.event = session.table.last_event
        page.views.append(view)
        size += len(view.to_binary())
    return page


def print_record(request: pb.PrintRecordRequest, session: Session) -> Callable[[], Document]:
    reader = session if request.with_secrets else session.as_spectator()
    if printing := games_print(reader, request):
        return printing
    view = stored_view(pb.GetViewRequest(record_id=request.record_id), reader)
    return partial(print_view, view, request, portrait_in(reader, view))


def run_command(request: pb.RunCommandRequest, roll: SummingNarrator) -> pb.RunCommandResponse:
    if request.record_id:
        raise invalid("INVALID_FIELD", "A recordId needs its table. Give table.id, or send the value itself.", "table")
    value = given_thing(request.value, "value")
    others = _others(request.others)
    options = given_options(request.options, value)
    thing = open_thing(value, options)
    at = _holder(request, value, options, others)
    require_moment(thing, at, request.moment)
    call = request_for(thing, at, request.command_id, request.targets, answers_in(request))
    if isinstance(call, RevealingCall):
        call.begin(call.request, roll)
        call = call.request
    # The call holds the view's own copy of the value, so anything in it that is not one of the others is the value.
    places = {id(other): place + 1 for place, other in enumerate(others)}
    paths = {path: places.get(id(held), 0) for path, held in keepables(call)}
    things = [value, *others]
    value, *others = _play(call, options, roll, paths, things)
    if others and is_scene(value):
        carry_back(value, others)
    view = None
    if not request.omit_view:
        view = describe(value, options, _holder(request, value, options, others), "", focus_only=request.focus_only)
    packed = [Packed.pack(one) for one in others]
    summary = roll.summary_for(at.member_id)
    return pb.RunCommandResponse(view=view, value=Packed.pack(value), others=packed, summary=summary)


def answers_in(request: pb.RunCommandRequest | pb.DraftCommand) -> dict[str, Any]:
    """Return a command's inputs as decoded JSON. gRPC can send an input that has no value, and that is left out."""
    fields = request.inputs.fields if request.inputs else {}
    try:
        return {key: value.to_python() for key, value in fields.items() if value.kind is not None}
    except ValueError as error:
        raise invalid("INVALID_FIELD", f"The inputs cannot be read: {error}.", "inputs") from None


def _play(call: Any, options: Any, roll: Narrator, paths: dict[str, int], things: list[Any]) -> list[Any]:
    """Make the game's call. Return the things as the call leaves them, followed by any that it has made.

    `paths` maps each path in the call to the index in `things` of the thing that lies there.
    """
    method = method_taking(call)
    call = copy_of(call)
    call.options = options
    sent = dict(keepables(call))
    reply = run(method, call, roll)
    if is_quote(call):
        return things
    returned = dict(keepables(reply))
    in_reply = {id(one) for one in returned.values()}
    found: dict[int, Any] = {}
    for path, place in paths.items():
        changed = sent[path] if id(sent[path]) in in_reply else returned.get(path)
        if type(changed) is type(things[place]):
            found.setdefault(place, changed)
    new = (one for path, one in returned.items() if path not in sent)
    made = [one for one in new if method.marks.effect == Effect.CREATES or is_standing(one.desc())]
    return [*(found.get(place, thing) for place, thing in enumerate(things)), *made]
