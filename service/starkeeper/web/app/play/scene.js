// Running a fight, a battle or a challenge of any system from its legal actions.
import { byHandSwitch } from "../game/desk.js";
import { canForecast, forecastScene } from "../game/forecasts.js";
import { SCENES, nounOf, participantsOf } from "../game/scenes.js";
import { showDialog } from "../ui/dialogs.js";
import { fill, h, live, redraw } from "../ui/dom.js";
import { picture } from "../ui/files.js";
import { problem } from "../ui/notices.js";
import { action, button, empty, figures, labelled, panel, row, select } from "../ui/widgets.js";
import { kindWords } from "../ui/words.js";
import { assignButton, deleteButton, secrecySwitch, setAsideButton } from "./keeping.js";
import { moves } from "./moves.js";
import { reportButton } from "./report.js";
import { roster, situation } from "./roster.js";
import { TRY_AGAIN_AFTER } from "./session.js";
import { startScene } from "./start.js";

const AUTOMATIC = {
  AUTO_PLAY_ACTION: "Play one action",
  AUTO_PLAY_ROUND: "Play the round",
  AUTO_PLAY_TO_END: "Play to the end",
};

const titleOf = ({ kind, value }) => value.name || kindWords(kind);

function board(session, thing, reply, advance) {
  const [{ calls }, noun, { turn, legalActions }] = [SCENES[thing.kind], nounOf(thing.kind), reply];
  const [state, keeps, stored] = [reply[noun], session.isGamekeeper && session.mayPlay, { [noun]: session.ref(thing) }];
  const cast = participantsOf(state);
  const offered = session.mayPlay && (session.isGamekeeper || !thing.setAside) ? legalActions : [];
  const yours = !session.isGamekeeper && offered.some(({ actor }) => turn.actors.includes(actor));
  const { list, otherButton } = moves({ calls, cast, context: session.context, advance });
  const recordOf = ({ body }) => session.things.find(({ id }) => id === body.record?.id);
  const forecast = async (signal) => showDialog("Forecast from here", await forecastScene(session, thing, signal));
  const mat = h("div");
  if (calls === "spacerock/battles")
    session
      .send(`${calls}:render`, { ...stored, edition: session.isGamekeeper ? "EDITION_GAMEKEEPER" : undefined })
      .then((file) => fill(mat, picture(file, "The battle's mat")), console.warn);
  const small = { look: "small" };
  return panel(
    titleOf(thing),
    h(
      yours ? "p.turn.yours" : "p.turn",
      {},
      yours && "Your move. ",
      thing.setAside
        ? "This is set aside until the Gamekeeper takes it up again."
        : turn.summary || (turn.over ? "It is over." : `Round ${turn.round}. Play is waiting for someone else.`),
    ),
    list(offered),
    row(
      keeps &&
        !turn.over &&
        Object.entries(AUTOMATIC).map(([autoPlay, label]) => action(label, () => advance({ autoPlay }), small)),
      session.mayPlay && otherButton([...new Set(offered.map(({ actor }) => actor))]),
      !turn.over &&
        session.isGamekeeper &&
        canForecast(thing.kind) &&
        action("Forecast", forecast, { ...small, doing: "Playing it out" }),
      reportButton(session, thing),
      !turn.over && session.mayPlay && byHandSwitch(session),
    ),
    mat,
    figures((reply.glimpse ?? []).map(({ id, shown }) => [id, shown])),
    situation(thing.kind, state, cast),
    roster(cast, turn, (one) => keeps && one.body.secrecy && recordOf(one) && secrecySwitch(session, recordOf(one))),
    keeps &&
      row(
        secrecySwitch(session, thing, { whole: true }),
        !turn.over && setAsideButton(session, thing),
        assignButton(session, thing),
        deleteButton(session, thing),
      ),
  );
}

/** An advance with no actions plays nothing, and says whose turn it is. It is asked whenever a record changes. */
function scene(session, id, signal) {
  const node = h("div");
  const find = () => session.things.find((thing) => thing.id === id);
  const { kind } = find();
  const [route, stored] = [`${SCENES[kind].calls}:advance`, { [nounOf(kind)]: session.ref({ id }) }];
  let [asked, shown, turn] = [undefined, undefined, 0];
  const advance = async (request) => {
    await session.play(route, { ...stored, ...request });
    await session.refresh([id]);
    await look();
  };
  async function look() {
    const mine = ++turn;
    const reply = await session.send(route, stored).catch((error) => error);
    if (mine !== turn || !find()) return;
    if (reply instanceof Error) asked = undefined;
    if (reply.retryable) setTimeout(() => signal.aborted || update(), TRY_AGAIN_AFTER);
    if (reply.retryable && shown) return;
    const { controllers, setAside } = find();
    const signature = JSON.stringify([reply.message, { ...reply, trace: undefined }, controllers, setAside]);
    if (signature !== shown)
      redraw(node, reply instanceof Error ? problem(reply) : board(session, find(), reply, advance));
    shown = signature;
  }
  const update = () => {
    const versions = session.things.map(({ etag }) => etag).join();
    if (versions !== asked && find()) look();
    asked = versions;
  };
  session.addEventListener("change", update, { signal });
  update();
  return node;
}

/** The newest scene shows, until another is chosen. */
export function scenes(session, signal) {
  const all = () => session.ofKind(...Object.keys(SCENES)).reverse();
  let watching;
  const draw = (ids) => {
    const body = h("div");
    const show = (id) => {
      watching?.abort();
      watching = new AbortController();
      fill(
        body,
        id
          ? scene(session, id, watching.signal)
          : session.isGamekeeper && empty("No fight, battle or challenge is running."),
      );
    };
    show(ids[0]);
    const choices = all().map((thing, place) => [thing.id, `${ids.length - place}. ${titleOf(thing)}`]);
    return [
      row(
        session.isGamekeeper &&
          session.mayPlay &&
          button("Start a fight, battle or challenge…", () => startScene(session), { look: !ids.length && "primary" }),
        ids.length > 1 &&
          labelled("Showing", select(choices, ids[0], { onchange: ({ target }) => show(target.value) })),
      ),
      body,
    ];
  };
  signal.addEventListener("abort", () => watching?.abort());
  return live(session, signal, () => all().map(({ id }) => id), draw);
}
