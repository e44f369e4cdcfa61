import { useState } from "preact/hooks";
import type { SectionProps } from "../sections.ts";
import { Makers } from "./makers.tsx";
import { Roster } from "./roster.tsx";
import { Sheet, ToolScreen } from "./sheet.tsx";

export default function Cast({ desk, path: [id, key, ...rest] }: SectionProps) {
  // The search is kept here, so that Back from a sheet returns to the same results.
  const [search, setSearch] = useState("");
  if (!id) return <Roster desk={desk} search={search} onSearch={setSearch} />;
  if (id === "add") return <Makers desk={desk} game={key} path={rest} />;
  if (key) return <ToolScreen key={`${id}/${key}`} desk={desk} id={id} tool={key} path={rest} />;
  return <Sheet key={id} desk={desk} id={id} />;
}
