// Who is in a scene, and how it stands.
import { isMessage, schemaOf, typeOf } from "../forms/schema.js";
import { h } from "../ui/dom.js";
import { figures, fold, hint, row, tag } from "../ui/widgets.js";
import { capital, enumWords, words } from "../ui/words.js";
import { facts } from "../views/facts.js";
import { tracks, troubles } from "../views/vitals.js";

const FEW_RANGES = 6;
/** What a challenge keeps only to know where it is in a round. */
const BOOKKEEPING = ["rolled", "dieDone", "guardsDone", "manoeuvred", "rivalsTurn"];
const MARKS =
  "surprised cover advantage exposed fleeing burning stunnedRounds prone blind sneaking withdrawn evading shieldRaised lockedTo".split(
    " ",
  );

function whereabouts({ position, band, facing, mooks }) {
  const place =
    typeof position === "number" ? `at ${position} m` : position && `at ${position.x ?? 0}, ${position.y ?? 0}`;
  return [
    place,
    band !== undefined && `band ${band}`,
    facing && `facing ${enumWords(facing, "Facing").toLowerCase()}`,
    mooks?.count !== undefined && `${mooks.count} left`,
  ];
}

/** `controlsFor(participant)` adds the Gamekeeper's controls. */
export function roster(cast, turn, controlsFor) {
  const isAlly = ({ side }) => side === (cast.find(({ body }) => !body.npc && !body.secrecy) ?? cast[0]).side;
  const item = (one) => {
    const marks = MARKS.filter((name) => one[name] && !/_(NONE|UNSPECIFIED)$/.test(one[name])).map((name) =>
      tag(words(name.replace(/Rounds|To/, ""))),
    );
    const acts = turn.actors.includes(one.id);
    const seenToBeDown = one.down && one.body.secrecy && !one.body.condition;
    return h(
      isAlly(one) ? "li.ally" : "li.foe",
      { "aria-current": acts && "true" },
      h("b", {}, one.name),
      hint([one.side && capital(one.side), ...whereabouts(one)].filter(Boolean).join(" · ")),
      tracks(one.body),
      row(acts && tag("To act", "good"), seenToBeDown && tag("Down", "alert"), troubles(one, one.body), marks),
      controlsFor(one),
    );
  };
  return h("ul.roster", {}, cast.map(item));
}

function challengePart(title, type, value) {
  const setup = value.setup && facts(typeOf(schemaOf(type).properties.setup), value.setup);
  const now = facts(type, value, ["setup", ...BOOKKEEPING]);
  return h("div.stack.form", {}, h("h3.label", {}, title), now, setup && fold("How it was set up", setup));
}

/** Ranges, and a challenge's tracks and clues. */
export function situation(kind, state, cast) {
  const nameOf = (id) => cast.find((one) => one.id === id)?.name ?? id;
  const contacts = (state.contacts ?? [])
    .filter(({ first }) => first)
    .map(({ first, second, range }) => [`${nameOf(first)} to ${nameOf(second)}`, enumWords(range, "BattleRange")]);
  const usual = state.usualContact?.range && enumWords(state.usualContact.range, "BattleRange");
  const { properties } = schemaOf(kind);
  const parts = Object.keys(properties).filter(
    (name) => state[name] && isMessage(properties[name]) && /(State|Vehicle)$/.test(typeOf(properties[name])),
  );
  return [
    figures([[usual && contacts.length ? "Other ranges" : "Range", usual ?? state.range]], "facts"),
    contacts.length > FEW_RANGES ? fold("Ranges", figures(contacts, "facts")) : figures(contacts, "facts"),
    parts.map((name) => challengePart(words(name), typeOf(properties[name]), state[name])),
  ];
}
