"""The difference between two brief views of one thing, which is what a brief event carries."""

from collections import defaultdict

from starkeeper.gen.v1.view_pb import Order, Scene, View, ViewChange


def change_between(record_id: str, before: View | None, after: View | None, *, withheld: bool) -> ViewChange | None:
    """Return what changed, or None if nothing did. For a `withheld` event, an unchanged order of pieces is left out."""
    if before == after:
        return None
    if after is None:
        return ViewChange(record_id=record_id, gone=True)
    if before is None or before.notice != after.notice or not _has_parts(before.scene) or not _has_parts(after.scene):
        return ViewChange(record_id=record_id, view=after)
    assert before.scene is not None
    assert after.scene is not None
    return _scene_change(record_id, before.scene, after.scene, withheld=withheld)


def _has_parts(scene: Scene | None) -> bool:
    return scene is not None and bool(scene.pieces)


def _scene_change(record_id: str, before: Scene, after: Scene, *, withheld: bool) -> ViewChange:
    earlier = {piece.id: piece for piece in before.pieces}
    order = [piece.id for piece in after.pieces]
    orders_before, orders_now = _orders_by_actor(before), _orders_by_actor(after)
    reordered = sorted(one for one in {*orders_before, *orders_now} if orders_before[one] != orders_now[one])
    scene = Scene(
        turn=after.turn,
        moment=after.moment,
        pieces=[piece for piece in after.pieces if piece != earlier.get(piece.id)],
        orders=[one for actor in reordered for one in orders_now[actor]],
    )
    for name in ("title", "goal", "help", "board"):
        if getattr(after, name) != getattr(before, name):
            setattr(scene, name, getattr(after, name))
    return ViewChange(
        record_id=record_id,
        scene=scene,
        removed=sorted(earlier.keys() - order),
        order=[] if withheld and order == list(earlier) else order,
        reordered=reordered,
    )


def _orders_by_actor(scene: Scene) -> dict[str, list[Order]]:
    orders = defaultdict(list)
    for order in scene.orders:
        orders[order.actor].append(order)
    return orders
