import "./log.css";
import { useState } from "preact/hooks";
import { Select } from "../../kit/choices.tsx";
import { Panel, Screen } from "../../kit/layout.tsx";
import type { Desk } from "../desk/desk.ts";
import { RealDice } from "../settings/shared.tsx";
import { CHECKS } from "./checks.tsx";
import { AnyDice, WhoSees } from "./dice-box.tsx";
import { useRoller } from "./roller.ts";

export function Rolling({ desk, back }: { desk?: Desk; back: { to: string; label: string } }) {
  const roller = useRoller(desk);
  const [chosen, setChosen] = useState<string>(desk?.game ?? "onedice");
  const check = CHECKS.find(({ value }) => value === chosen);
  return (
    <Screen title="Roll" about="For anyone who has no sheet. A character rolls from their own." back={back}>
      {roller.audiences && (
        <div class="beside-dice">
          <WhoSees roller={roller} />
        </div>
      )}
      <div class="columns">
        <Panel title="A check">
          <Select label="Game and roll" options={CHECKS} value={chosen} onChange={setChosen} />
          {check && <check.Figures roller={roller} />}
        </Panel>
        <div class="stack">
          <AnyDice roller={roller} />
          <Panel title="This device">
            <RealDice isAllowed={desk?.allowsRealDice ?? true} />
          </Panel>
        </div>
      </div>
    </Screen>
  );
}
