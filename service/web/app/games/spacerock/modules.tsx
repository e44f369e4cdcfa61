import { X } from "lucide";
import type { spacerock } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Tag } from "../../../kit/layout.tsx";
import { Picker } from "../../../kit/picker.tsx";
import { Alert } from "../../../kit/problems.tsx";
import { counted, enumWords, figure } from "../../../kit/words.ts";
import { departmentName, type PartProps } from "./shipyard.ts";

export const ABOUT_MODULES =
  "Modules fill the holds, and their effects add up. Hits fall on shields (SHI), then on the hull (HUL). ENG is the engines, and SYS the computers.";

const priceOf = ({ cost, holds }: spacerock.ModuleChoice) =>
  `${cost ? figure(cost) : "Free"} · ${counted(holds, "hold")}`;

export function Modules({ ship, choices, change, fault }: PartProps) {
  const modules = ship.modules ?? [];
  const known = (name: string, place: number) =>
    [choices.fitted[place], ...choices.fitted, ...choices.modules].find((one) => one?.name === name);
  const problem = fault("modules");
  return (
    <>
      <h3 class="caption">Fitted</h3>
      {!modules.length && <p class="muted">Nothing yet. Choose from the list below.</p>}
      <ul class="field" aria-label="Fitted">
        {modules.map(({ name = "", condition = "MODULE_CONDITION_WORKING" }, place) => {
          const choice = known(name, place);
          return (
            <li key={place} class="entry">
              <span class="option-words">
                <strong>{name}</strong>
                <span class="help">{choice?.effect}</span>
              </span>
              {choice && <span class="help figure">{priceOf(choice)}</span>}
              {condition !== "MODULE_CONDITION_WORKING" && (
                <Tag tone="alert">{enumWords(condition, "MODULE_CONDITION")}</Tag>
              )}
              <Button
                look="quiet"
                icon={X}
                label={`Remove ${name}`}
                onPress={() => change({ modules: modules.toSpliced(place, 1) })}
              />
            </li>
          );
        })}
      </ul>
      <Alert text={problem} />
      <h3 class="caption">Fit another</h3>
      <Picker
        of="modules"
        entries={choices.modules}
        listing={(module) => ({
          name: module.name,
          effect: module.effect,
          price: priceOf(module),
          group: departmentName(module.department),
          whyNot: module.whyNot,
        })}
        onPick={({ name }) => change({ modules: [...modules, { name }] })}
      />
    </>
  );
}
