// Planning the jumps from one place on a map to another.
import { messageForm } from "../forms/form.js";
import { requestOf } from "../forms/schema.js";
import { showDialog, submitForm } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { labelled, select } from "../ui/widgets.js";
import { count } from "../ui/words.js";
import { headline } from "../views/chances.js";
import { traceView } from "../views/trace.js";

const ROUTE = "onedice/routes:plan";

/** `places` are the `[id, label]` of those that the viewer knows, and `from` is the id of the one to start at. */
export function planRoute(desk, { secrecy, record, ...sector }, { places, from, forPlayers }) {
  const [origin, destination] = [select(places, from), select([["", "—"], ...places], "", { required: true })];
  const ship = messageForm(requestOf(ROUTE), { jump: 2 }, { layout: "jump avoidHazards needsFuel fuelExtractor deepSpace |" });
  const result = h("div", { role: "status" });
  const submit = async () => {
    fill(result);
    const { success, jumps, distance, trace } = await desk.rules(ROUTE, {
      ...ship.read(),
      sector,
      edition: forPlayers ? "CHART_EDITION_PLAYER" : undefined,
      origin: origin.value,
      destination: destination.value,
    });
    const verdict = success ? headline(count(jumps, "jump"), `over ${count(distance, "cell")}`) : headline("No route", "", true);
    fill(result, h("div.result", {}, verdict, traceView(trace)));
    result.scrollIntoView({ block: "nearest" });
  };
  const content = [h("div.fields.roomy", {}, labelled("From", origin), labelled("To", destination)), ship.node, result];
  showDialog("Plan a route", submitForm({ content, verb: "Plan", doing: "Planning", submit }));
}
