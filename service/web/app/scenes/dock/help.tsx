import { Facts } from "../../../kit/pieces.tsx";
import { PrintBattle } from "../../print/links.tsx";
import { RealDice } from "../../settings/shared.tsx";
import type { DockProps } from "./dock.tsx";

export function Help({ desk, view: { scene, recordId } }: DockProps) {
  const counters = scene.board?.tracks.filter(({ detail }) => detail) ?? [];
  const sections = [
    { title: "The counters", facts: counters.map(({ label, detail }) => ({ label, text: detail })) },
    ...(scene.board?.facts.filter(({ reference }) => reference) ?? []),
  ];
  return (
    <>
      <p>
        <strong>{scene.goal}</strong>
      </p>
      <p>{scene.help}</p>
      {sections
        .filter(({ facts }) => facts.length)
        .map(({ title, facts }) => (
          <div key={title} class="field small">
            <h3 class="caption">{title}</h3>
            <Facts facts={facts} />
          </div>
        ))}
      {desk.mayAct && <RealDice isAllowed={desk.allowsRealDice} />}
      <div>
        <PrintBattle desk={desk} id={recordId} />
      </div>
    </>
  );
}
