// A roll's form, with its odds shown before the dice are thrown.
import { choiceForm } from "../forms/choice.js";
import { messageForm } from "../forms/form.js";
import { requestOf, schemaOf } from "../forms/schema.js";
import { showDialog, submitForm } from "../ui/dialogs.js";
import { fill, h, latest } from "../ui/dom.js";
import { fold, hint, labelled, select } from "../ui/widgets.js";
import { enumWords, inPlainWords, percent } from "../ui/words.js";
import { nameOf } from "../views/cards.js";
import { chanceBars, headline } from "../views/chances.js";
import { traceView } from "../views/trace.js";
import { CHECKS } from "./checks.js";
import { byHandSwitch } from "./desk.js";

const TYPING_PAUSE = 250;
const AUDIENCES = [
  ["VISIBILITY_PUBLIC", "Everyone"],
  ["VISIBILITY_GAMEKEEPER", "The Gamekeeper and me"],
  ["VISIBILITY_BLIND", "Only the Gamekeeper"],
];

async function oddsView(desk, check, request) {
  const route = check.odds ?? check.route;
  const { properties } = schemaOf(requestOf(route));
  const odds = await desk.rules(
    route,
    Object.fromEntries(Object.entries(request).filter(([name]) => name in properties)),
  );
  const rungs = (odds.difficulties ?? []).map((rung) => [
    enumWords(rung.difficultyName ?? rung.difficulty, "Difficulty"),
    rung,
  ]);
  const botch = odds.botchChance > 0 ? `, and ${percent(odds.botchChance)} to botch` : "";
  const bonus = odds.bonus === undefined ? "" : `, adding ${odds.bonus} to the die`;
  return [
    headline(percent(odds.chance ?? odds.challenger?.chance ?? 0), `chance to succeed${bonus}${botch}`),
    rungs.length > 0 && fold("At every difficulty", chanceBars(rungs)),
  ];
}

function resultView(reply) {
  if (reply.trace.withheld) return traceView(reply.trace);
  const success = reply.success ?? reply.hit;
  const verdict = reply.winner
    ? enumWords(reply.winner, "Winner")
    : success === undefined
      ? String(reply.total)
      : success
        ? "Success"
        : "Failure";
  return [headline(verdict, reply.winner && verdict !== "Draw" && "wins", success === false), traceView(reply.trace)];
}

/** `picks` are the characters or ships that may roll, for a check that needs one. A sheet's own roll has a `start`. */
function rollForm(desk, check, picks, start) {
  const omit = [...(check.omit ?? []), check.who];
  const who = select(picks.map(({ label }, place) => [place, label]));
  const form = messageForm(requestOf(check.route), { ...check.start, ...start }, { omit, context: desk.context });
  const [odds, result] = [h("div.odds", { "aria-live": "polite" }), h("div", { role: "status" })];
  const audience = desk.table && select(AUDIENCES);
  const read = () => {
    const request = { ...form.read(), ...(check.who && { [check.who]: picks[who.value].value }) };
    for (const [one, other] of check.either ?? []) if (one in request) delete request[other];
    return request;
  };
  const showOdds = latest(
    odds,
    () => oddsView(desk, check, read()),
    (error) => hint(`No odds yet. ${inPlainWords(error)}`),
  );
  if (check.odds !== false) {
    let timer;
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(showOdds, TYPING_PAUSE);
    };
    for (const type of ["input", "change"]) form.node.addEventListener(type, soon);
    who.addEventListener("change", soon);
    showOdds();
  }
  const submit = async () => {
    const reply = await desk.play(check.route, read(), { visibility: audience?.value });
    fill(result, h("div.result", {}, resultView(reply)));
    result.scrollIntoView({ block: "nearest" });
  };
  const content = [
    check.who && !start && h("div.fields.roomy", {}, labelled("Who rolls", who)),
    form.node,
    audience && h("div.fields.roomy", {}, labelled("Who sees it", audience)),
    check.odds !== false && odds,
    result,
  ];
  return submitForm({ content, verb: "Roll", doing: "Rolling", submit, beside: byHandSwitch(desk) });
}

/** Every roll that can be made with what is on the desk. */
export function roller(desk) {
  const offered = Object.entries(CHECKS).filter(([kind, { who }]) => !who || desk.context.picks(kind).length);
  return choiceForm(
    "Game and roll",
    offered.map(([key, { label }]) => [key, label]),
    (key) => ({ node: rollForm(desk, CHECKS[key], desk.context.picks(key)) }),
  ).node;
}

/** Return what a card calls to roll for its character or ship, if its system has such a roll. */
export function rollFor(desk, thing) {
  const check = CHECKS[thing.kind];
  const picks = () => [{ label: nameOf(thing), value: desk.ref(thing) }];
  return check && ((start) => showDialog(`Roll for ${nameOf(thing)}`, rollForm(desk, check, picks(), start)));
}
