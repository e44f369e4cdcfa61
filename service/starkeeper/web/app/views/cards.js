// A card for each kind of thing, laid out as its print is.
import { h } from "../ui/dom.js";
import { button, card, figures, hint, row } from "../ui/widgets.js";
import { enumWords, kindWords, words } from "../ui/words.js";
import { facts } from "./facts.js";
import { tracks, troubles } from "./vitals.js";

const joined = (parts, by = ", ") => parts.filter(Boolean).join(by);
const times = (name, number) => (number > 1 ? `${name} ×${number}` : name);
const byName = (map = {}) => Object.entries(map).sort(([one], [other]) => one.localeCompare(other));

export const nameOf = ({ kind, value }) => value.name || value.model || `Unnamed ${kindWords(kind)}`;

/** Buttons for `[name, rank]` pairs. */
const rollButtons = (pairs, roll) =>
  row(pairs.map(([name, rank]) => button(`${name} ${rank}`, () => roll(name), { look: "small" })));

function weaponWords({ name, damage, range }) {
  const figures = joined([damage !== undefined && `damage ${damage}`, range && `${range} m`]);
  return figures ? `${name} (${figures})` : name;
}

function character(value, { roll, brief }) {
  const { strong, defence, move } = { ...value, ...value.effective };
  const abilities = [
    ["Strong", strong],
    ["Clever", value.clever],
    ["Quick", value.quick],
    ["Psi", value.psi || undefined],
  ];
  const skills = byName(value.skills);
  const { psiStunHours, jumpSicknessHours } = value.afflictions ?? {};
  const rollable = [...abilities.filter(([, score]) => score), ...skills];
  return {
    subtitle: joined([value.species, value.job, !value.npc && value.level && `Level ${value.level}`], " · "),
    body: [
      !brief && figures(abilities, "hexes"),
      figures([
        ...(brief ? abilities : []),
        ["Defence", defence],
        ["Move", move],
        ["Credits", brief ? undefined : value.credits?.toLocaleString("en-GB")],
      ]),
      tracks(value),
      roll && [hint("Tap to roll"), rollButtons(rollable, (skillName) => roll({ skillName }))],
      figures(
        [
          ["Skills", roll ? "" : joined(skills.map((skill) => skill.join(" ")))],
          ["Weapons", joined((value.weapons ?? []).map(weaponWords))],
          [
            "Gear",
            joined(
              (value.gear ?? []).map(
                ({ name, quantity, stowed }) => times(name, quantity) + (stowed ? " (stowed)" : ""),
              ),
            ),
          ],
          ["Experience", value.experience || undefined],
          [
            "To spend",
            joined([
              value.unspentAbilityPoints && `${value.unspentAbilityPoints} on abilities`,
              value.unspentSkillPoints && `${value.unspentSkillPoints} on skills`,
            ]),
          ],
          [
            "Suffering",
            joined(
              [
                psiStunHours && `psi stun, ${psiStunHours} h`,
                jumpSicknessHours && `jump sickness, ${jumpSicknessHours} h`,
              ],
              "; ",
            ),
          ],
        ],
        "facts",
      ),
    ],
  };
}

function ship(value) {
  const names = (list = []) => joined(list.map(({ name, model, count }) => times(name || model, count)));
  const officer = ({ character, stations = [] }) =>
    joined([character.name, joined(stations.map((station) => enumWords(station, "ShipStation").toLowerCase()))], ": ");
  return {
    subtitle: joined(
      [value.model, value.size && !value.size.endsWith("UNSPECIFIED") && enumWords(value.size, "ShipSize")],
      " · ",
    ),
    body: [
      figures(
        [
          ["Strong", value.strong],
          ["Quick", value.quick],
          ["Clever", value.clever],
        ],
        "hexes",
      ),
      figures([
        ["Defence", value.defence],
        ["Move", value.move],
        ["Jump", value.jump],
        ["Cargo", value.cargoCapacity],
      ]),
      tracks(value),
      figures(
        [
          ["Weapons", names(value.weapons)],
          ["Fitted", names(value.improvements)],
          ["Craft", names(value.craft)],
          ["Officers", joined((value.officers ?? []).map(officer), "; ")],
          ["Damaged", joined((value.faults ?? []).map(({ system }) => enumWords(system, "ShipSystem")))],
          ["Price", value.cost ? `${Number(value.cost).toLocaleString("en-GB")} credits` : undefined],
        ],
        "facts",
      ),
    ],
  };
}

function mooks(value) {
  const boxes = [
    ["How many", value.count],
    ["Combat", value.combat],
    ["Other", value.everythingElse],
    ["Defence", value.defence],
    ["Move", value.move],
    ["Range", value.range],
  ];
  return { subtitle: "Mooks", body: figures(boxes) };
}

const SKILL_ROLLS = {
  "serenity.Character": (skill) => ({ attribute: "agility", skill }),
  "adventure.Character": (skillName) => ({ skillName }),
};
const SHOWN_ELSEWHERE =
  /^(name|notes|gamekeeperNotes|condition|max[A-Z].*|health|hitPoints|engines|systems|shields|energy)$/;

function anything(value, { kind, roll }) {
  const skills = roll && SKILL_ROLLS[kind] ? byName(value.skills) : [];
  const omit = [
    ...Object.keys(value).filter((name) => SHOWN_ELSEWHERE.test(name)),
    skills.length && "skills",
    value.maxHull && "hull",
  ];
  return {
    subtitle: kindWords(kind),
    body: [
      tracks(value),
      roll && rollButtons(skills, (name) => roll(SKILL_ROLLS[kind](name))),
      roll && row(button("Roll…", () => roll({}), { look: "small", about: value.name })),
      facts(kind, value, omit),
    ],
  };
}

const VIEWS = { "onedice.Character": character, "onedice.Ship": ship, "onedice.Mooks": mooks };

/** @param settings `roll(fields)` makes the skills into buttons; `tags` and `controls` go at the top and the foot. */
export function thingCard(thing, { roll, tags = [], controls } = {}) {
  const { kind, value } = thing;
  const { subtitle, body } = (VIEWS[kind] ?? anything)(value, { kind, roll, brief: value.npc });
  const notes = ["notes", "gamekeeperNotes"].map((name) => [name === "notes" ? words(name) : "Private", value[name]]);
  const foot = controls && h("div.row.controls", {}, controls);
  return card(nameOf(thing), subtitle, row(tags, troubles(value)), body, figures(notes, "facts.notes"), foot);
}
