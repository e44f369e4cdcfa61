// The fields that several games' forms have.
import { TextField, Toggle } from "../../../kit/fields.tsx";
import type { Desk } from "../../desk/desk.ts";

interface FieldProps<Value> {
  desk: Desk;
  value: Value | undefined;
  onChange(value: Value): void;
}

/** The tick box that makes a sheet the Gamekeeper's own, and not the party's. Players do not get it. */
export function NpcToggle({ desk, help, value = false, onChange }: FieldProps<boolean> & { help: string }) {
  if (!desk.isGamekeeper) return null;
  return <Toggle label="One of the Gamekeeper's" help={help} value={value} onChange={onChange} />;
}

/** The box for a sheet's `gamekeeperNotes`. Players do not get it. */
export function PrivateNotes({ desk, rows = 3, value = "", onChange }: FieldProps<string> & { rows?: number }) {
  if (!desk.isGamekeeper) return null;
  return (
    <TextField
      label="Private notes"
      help="Players never see these. They are printed only in your run-book."
      rows={rows}
      longest={20_000}
      value={value}
      onChange={onChange}
    />
  );
}

/** Return the lines of a box's text, trimmed and without empty ones. */
export function linesIn(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}
