import { mapExplorer } from "../game/map-explorer.js";
import { MAPS, makeMap } from "../game/map-making.js";
import { h, live } from "../ui/dom.js";
import { button, empty, row } from "../ui/widgets.js";
import { nameOf } from "../views/cards.js";
import { deleteButton, secrecySwitch } from "./keeping.js";

export function maps(session, signal) {
  const keeps = session.isGamekeeper && session.mayPlay;
  const generate = () => makeMap(session, (made, hidden) => session.add([made], { hidden }));
  const head = (id) => {
    const find = () => session.things.find((thing) => thing.id === id);
    const draw = () =>
      find() &&
      row(
        h("h2", {}, nameOf(find())),
        keeps && [secrecySwitch(session, find(), { whole: true }), deleteButton(session, find())],
      );
    return live(session, signal, () => find()?.etag, draw);
  };
  return live(
    session,
    signal,
    () => session.ofKind(...MAPS).map(({ id }) => id),
    (ids) => [
      ids.length ? ids.map((id) => [head(id), mapExplorer(session, id, signal)]) : empty("There is no map to see yet."),
      keeps && row(button("Generate a map…", generate)),
    ],
  );
}
