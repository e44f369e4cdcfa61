// A character's points, as the server counts them.
import type { serenity } from "/client/starkeeper.js";
import { Budget } from "../../../kit/bars.tsx";
import { Choice } from "../../../kit/choices.tsx";
import { TYPING_PAUSE, useLoad } from "../../../kit/load.tsx";
import { Alert } from "../../../kit/problems.tsx";
import type { Desk } from "../../desk/desk.ts";
import { ATTRIBUTES, levelWords } from "./words.ts";

export function usePoints(desk: Desk, sheet: serenity.CharacterInput) {
  const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, sheet[name]]));
  const character = { ...attributes, level: sheet.level, skills: sheet.skills, styles: sheet.styles };
  const load = (signal: AbortSignal) => desk.tryOut("serenity/points:count", { character }, signal);
  return useLoad(load, [JSON.stringify(character)], TYPING_PAUSE);
}

export const pointsLeft = (points: serenity.Points | undefined): number =>
  (points?.allowed ?? 0) - (points?.spent ?? 0);

export function PointsBudget({ label, points }: { label: string; points: serenity.Points | undefined }) {
  return points ? <Budget label={label} spent={points.spent ?? 0} total={points.allowed} /> : null;
}

export function PointsFault({ points }: { points: serenity.Points | undefined }) {
  return <Alert text={points?.fault} />;
}

interface LevelProps {
  levels: readonly serenity.Allowance[];
  value: serenity.Level | undefined;
  onChange(level: serenity.Level): void;
}

export function LevelChoice({ levels, value, onChange }: LevelProps) {
  const options = levels.map(({ level, attributePoints, skillPoints }) => ({
    value: level,
    label: levelWords(level),
    help: `${attributePoints} points for attributes, and ${skillPoints} for skills.`,
  }));
  return <Choice label="Level" options={options} value={value} onChange={onChange} />;
}
