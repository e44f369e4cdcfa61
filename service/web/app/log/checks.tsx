// Each game's check, for someone with no sheet. If a game has no call for odds, they come from a roll that is thrown
// away.
import type { ComponentType } from "preact";
import type { onedice, serenity } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { useLoad } from "../../kit/load.tsx";
import { enumWords, percent } from "../../kit/words.ts";
import { api, once, withHomebrew } from "../api.ts";
import { Check, useFigures, useOdds } from "./check-form.tsx";
import type { Roller } from "./roller.ts";

type Props = { roller: Roller };

const named = (names: string[]): Option[] => names.map((name) => ({ value: name, label: name }));

const modifiersOf = (value: number) => (value ? [{ label: "circumstances", value }] : []);

const OWN_NUMBER = "own";

/** Return the difficulties to choose from, each with its chance, and a last option for typing a number. */
function ladder(rungs: { name: string; target: number; chance: number }[]): Option[] {
  const options = rungs.map(({ name, target, chance }) => ({
    value: name,
    label: `${enumWords(name, "DIFFICULTY")} (${target}): ${percent(chance)}`,
  }));
  return [...options, { value: OWN_NUMBER, label: "Another number" }];
}

function OneDiceCheck({ roller }: Props) {
  const start = { ability: 2, skill: 1, bonus: 0, rung: "DIFFICULTY_CHALLENGING", target: 7 };
  const { figures, number, choice } = useFigures(start);
  const { ability, skill, bonus, rung, target } = figures;
  const against = rung === OWN_NUMBER ? { target } : { difficulty: rung as onedice.Difficulty };
  const request = { ability, skill, modifiers: modifiersOf(bonus), ...against };
  const odds = useOdds(figures, (signal) => roller.tryOut("onedice/odds:calculate", request, signal));
  const rungs = odds.value?.difficulties.map((one) => ({ ...one, name: one.difficulty })) ?? [];
  const roll = () => roller.roll("onedice/checks:resolve", request);
  return (
    <Check odds={odds} chance={odds.value?.chance} words="to succeed" roll={roll}>
      {number("ability", "Ability", 0, 100)}
      {number("skill", "Skill", 0, 100)}
      {number("bonus", "Bonus or penalty", -20, 20)}
      <div class="wide">{choice("rung", "Difficulty", ladder(rungs))}</div>
      {rung === OWN_NUMBER && number("target", "Target number", 0, 1000)}
    </Check>
  );
}

function OpposedCheck({ roller }: Props) {
  const { figures, number, flag } = useFigures({ ability: 2, skill: 1, foeAbility: 2, foeSkill: 1, noDraw: false });
  const { ability, skill, foeAbility, foeSkill, noDraw } = figures;
  const challenger = { ability, skill };
  const opponent = { ability: foeAbility, skill: foeSkill };
  const odds = useOdds(figures, (signal) =>
    roller.tryOut("onedice/odds:calculate", { ...challenger, opponent, noDraw }, signal),
  );
  const draw = odds.value?.drawChance;
  const words = draw ? `to win, and ${percent(draw)} to draw` : "to win";
  const roll = () => roller.roll("onedice/opposedChecks:resolve", { challenger, opponent, noDraw });
  return (
    <Check odds={odds} chance={odds.value?.chance} words={words} roll={roll}>
      {number("ability", "Ability", 0, 100)}
      {number("skill", "Skill", 0, 100)}
      {number("foeAbility", "Their ability", 0, 100)}
      {number("foeSkill", "Their skill", 0, 100)}
      {flag("noDraw", "There can be no draw")}
    </Check>
  );
}

function SpaceRockSave({ roller }: Props) {
  const { figures, number, flag } = useFigures({ score: 10, encouraged: false });
  const odds = useOdds(figures, (signal) => roller.tryOut("spacerock/saves:resolve", figures, signal));
  const roll = () => roller.roll("spacerock/saves:resolve", figures);
  return (
    <Check odds={odds} chance={odds.value?.chance} words="to pass" roll={roll}>
      {number("score", "Score", 0, 1000)}
      {flag("encouraged", "Encouraged: a failure is rolled again")}
    </Check>
  );
}

const SINGLE_DICE = ["d2", "d4", "d6", "d8", "d10", "d12"];
const SERENITY_DICE = named([...SINGLE_DICE, ...SINGLE_DICE.map((die) => `d12+${die}`)]);

function SerenityCheck({ roller }: Props) {
  const start = {
    attribute: "d8",
    skill: "d6",
    rung: "DIFFICULTY_AVERAGE",
    target: 7,
    steps: 0,
    plotPoints: 0,
    risk: 0,
  };
  const { figures, number, choice } = useFigures(start);
  const { rung, target, steps, ...pool } = figures;
  const against = rung === OWN_NUMBER ? { difficulty: target } : { difficultyName: rung as serenity.Difficulty };
  const request = { ...pool, modifiers: modifiersOf(steps), ...against };
  const odds = useOdds(figures, (signal) => roller.tryOut("serenity/odds:calculate", request, signal));
  const rungs = odds.value?.difficulties.map((one) => ({ ...one, name: one.difficultyName, target: one.difficulty }));
  const words = `to succeed, and ${percent(odds.value?.botchChance ?? 0)} to botch`;
  const more = (
    <>
      {number("steps", "Steps on the skill", -12, 12)}
      {number("plotPoints", "Plot points", 0, 12)}
      {number("risk", "Risky Business", 0, 6)}
    </>
  );
  const roll = () => roller.roll("serenity/checks:resolve", request);
  return (
    <Check odds={odds} chance={odds.value?.chance} words={words} roll={roll} more={more}>
      {choice("attribute", "Attribute", SERENITY_DICE)}
      {choice("skill", "Skill", [{ value: "", label: "None" }, ...SERENITY_DICE])}
      <div class="wide">{choice("rung", "Difficulty", ladder(rungs ?? []))}</div>
      {rung === OWN_NUMBER && number("target", "Total to reach", 0, 1000)}
    </Check>
  );
}

function AdventureCheck({ roller }: Props) {
  const start = { pool: 4, difficulty: 2, defence: 0, focus: false, targetLock: false, defenceFocus: false };
  const { figures, number, flag } = useFigures(start);
  const request = { ...figures, defence: figures.defence || undefined };
  const odds = useOdds(figures, (signal) => roller.tryOut("adventure/odds:calculate", request, signal));
  const more = (
    <>
      {flag("focus", "Spend a Focus token")}
      {flag("targetLock", "Spend a Target Lock")}
      {flag("defenceFocus", "The defender has a Focus token")}
    </>
  );
  const roll = () => roller.roll("adventure/checks:resolve", request);
  return (
    <Check odds={odds} chance={odds.value?.chance} words="to succeed" roll={roll} more={more}>
      {number("pool", "Red dice", 0, 60)}
      {number("difficulty", "Hits needed", 0, 100)}
      {number("defence", "Green dice against", 0, 60)}
    </Check>
  );
}

const RANGES = named(["Point Blank", "Short", "Medium", "Long", "Extreme"]);
const PLAIN_SHOT = {
  weapon: "Laser",
  level: 1,
  range: "Medium",
  electronics: 0,
  targetElectronics: 0,
  axial: false,
  scannersLost: false,
  targetEcmLost: false,
  targetEmShieldLost: false,
  targetShieldRaised: false,
};

function EmpiresShot({ roller }: Props) {
  const { figures, number, choice, flag } = useFigures(PLAIN_SHOT);
  const book = useLoad(() => once("log/weapons", () => api.get("empires/catalog/weapons")), []).value?.weapons ?? [];
  const weapons = withHomebrew(book, roller.desk?.options("empires").homebrew?.weapons);
  const odds = useOdds(figures, (signal) => roller.tryOut("empires/shots:resolve", figures, signal));
  const more = (
    <>
      {number("electronics", "Electronics", 0, 30)}
      {number("targetElectronics", "Target's electronics", 0, 30)}
      {flag("axial", "It is in an axial mount")}
      {flag("scannersLost", "The firer has lost its scanners")}
      {flag("targetEcmLost", "The target has lost its countermeasures")}
      {flag("targetEmShieldLost", "The target has lost its EM shield")}
      {flag("targetShieldRaised", "The target has its absorptive shield up")}
    </>
  );
  const roll = () => roller.roll("empires/shots:resolve", figures);
  return (
    <Check odds={odds} chance={odds.value?.chance} words="to hit" roll={roll} more={more}>
      {choice("weapon", "Weapon", named(weapons.map(({ name }) => name)))}
      {number("level", "Level", 1, 30)}
      {choice("range", "Range", RANGES)}
    </Check>
  );
}

/** Each game's main check has the game's key as its value, so that a desk opens on its own game's. */
export const CHECKS: (Option & { Figures: ComponentType<Props> })[] = [
  { value: "onedice", label: "OneDice Space: a check", Figures: OneDiceCheck },
  { value: "opposed", label: "OneDice Space: an opposed check", Figures: OpposedCheck },
  { value: "spacerock", label: "Space Rock: a save", Figures: SpaceRockSave },
  { value: "serenity", label: "Serenity: a check", Figures: SerenityCheck },
  { value: "adventure", label: "Adventure System: a check", Figures: AdventureCheck },
  { value: "empires", label: "Space Empires: a shot", Figures: EmpiresShot },
];
