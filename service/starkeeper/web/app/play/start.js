// Starting any system's fight, battle or challenge at a table.
import { choiceForm } from "../forms/choice.js";
import { canForecast, forecastSetup } from "../game/forecasts.js";
import { SCENES } from "../game/scenes.js";
import { setupForm } from "../game/setup.js";
import { ask } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { attempt, notify } from "../ui/notices.js";
import { action, checkbox, labelled, select } from "../ui/widgets.js";
import { kindWords, plain } from "../ui/words.js";
import { secrecyOf, setSecrecy } from "./keeping.js";

const REVEALS = [
  ["name", "Show players their names"],
  ["open", "Show players their figures too"],
  ["hidden", "Keep them hidden"],
];

function startForm(session, kind) {
  const [setup, scene, chart] = [setupForm(session, kind), SCENES[kind], h("div")];
  const anyHidden = session.ofKind(...Object.keys(scene.holds)).some((thing) => secrecyOf(thing) === "hidden");
  const reveal = select(REVEALS, scene.hasDetection ? "hidden" : "name");
  const forecast = async (signal) => {
    fill(chart);
    fill(chart, await forecastSetup(session, kind, setup.read(), signal));
    chart.scrollIntoView({ block: "nearest" });
  };
  return {
    node: [
      setup.node,
      anyHidden && h("div.fields.roomy", {}, labelled("Hidden ones who take part", reveal)),
      canForecast(kind) && h("div.row", {}, action("Forecast first", forecast, { doing: "Playing it out" })),
      chart,
    ],
    read: () => ({
      request: setup.read(),
      level: reveal.value,
      hidden: setup.chosen().filter((thing) => secrecyOf(thing) === "hidden"),
    }),
  };
}

export function startScene(session) {
  const form = choiceForm(
    "What",
    Object.keys(SCENES).map((kind) => [kind, kindWords(kind)]),
    (kind) => startForm(session, kind),
  );
  const secret = checkbox(false);
  const submit = async () => {
    const [kind, { request, level, hidden }] = [form.chosen(), form.read()];
    const reply = await session.play(`${SCENES[kind].calls}:start`, request, {
      visibility: secret.checked ? "VISIBILITY_GAMEKEEPER" : undefined,
    });
    for (const warning of reply.warnings ?? []) notify(plain(warning));
    // Only once it has started, so that a refusal gives nothing away.
    for (const thing of secret.checked || level === "hidden" ? [] : hidden)
      await attempt("Revealing", () => setSecrecy(session, thing, level));
    await session.refresh();
  };
  const content = [
    form.node,
    labelled("Set it up in secret", secret, "Players see nothing of it, and nobody is revealed, until you show it."),
  ];
  return ask("Start a fight, battle or challenge", { content, verb: "Start", submit });
}
