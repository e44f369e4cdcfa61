// What a map's codes mean, in the server's words.
import type { onedice } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { capitalised } from "../../kit/words.ts";
import { api, once } from "../api.ts";
import type { Knowledge, Place } from "./chart.ts";

/** A main world's codes, in the order of a SIR, which is the book's line of codes for a system. */
export const CODE_LABELS = {
  size: "Size",
  atmosphere: "Air",
  water: "Water",
  moons: "Moons",
  port: "Port",
  population: "Population",
  civilization: "Civilization",
  government: "Government",
  security: "Law",
} as const;
export type CodeField = keyof typeof CODE_LABELS;
export const CODE_FIELDS = Object.keys(CODE_LABELS) as CodeField[];

export const KNOWLEDGE: Option<Knowledge>[] = [
  { value: "CHART_KNOWLEDGE_HIDDEN", label: "Hidden", help: "Players see nothing, until their ship finds it." },
  { value: "CHART_KNOWLEDGE_POSITION_ONLY", label: "Position only", help: "They see only that something is there." },
  { value: "CHART_KNOWLEDGE_KNOWN", label: "Known", help: "They see everything but your notes." },
];

export const knowledgeWords = (knowledge: Knowledge) =>
  KNOWLEDGE.find(({ value }) => value === knowledge)?.label.toLowerCase();

export const starCode = ({ type, size }: Partial<onedice.SystemStar>) => `${type || "?"}-${size || "?"}`;

export class Codes {
  constructor(private readonly key: onedice.ListMapCodesResponse) {}

  of(field: string): onedice.SirCodeMeaning[] {
    return this.key.codes.filter((one) => one.field === field);
  }

  meaning(field: string, code: string | number | undefined): string | undefined {
    return this.of(field).find((one) => one.code === String(code))?.meaning;
  }

  options(field: string): Option[] {
    return this.of(field).map(({ code, meaning }) => ({ value: code, label: capitalised(meaning) || code }));
  }

  isHazard({ location }: Place): boolean {
    return location?.kind !== undefined && this.key.hazards.includes(location.kind);
  }

  sellsFuel(port: number): boolean {
    return port >= this.key.fuellingPort;
  }
}

export const loadCodes = () => once("onedice/codes", async () => new Codes(await api.get("onedice/catalog/codes")));
