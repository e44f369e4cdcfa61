import { Handshake, Telescope } from "lucide";
import { useState } from "preact/hooks";
import type { empires } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { TextField } from "../../../../kit/fields.tsx";
import { Form } from "../../../../kit/form.tsx";
import { Card, Empty, Panel } from "../../../../kit/layout.tsx";
import { notify } from "../../../../kit/notify.ts";
import { counted, listing } from "../../../../kit/words.ts";
import { discard, useDraft } from "../../../cast/draft.tsx";
import { linesIn } from "../../shared/fields.tsx";
import type { Realm } from "../realm.tsx";
import { Diplomacy } from "./other-rolls.tsx";
import { useRoll } from "./rolling.tsx";

const PLANETS: Record<string, string> = {
  PLANET_HABITABLE: "A habitable planet",
  PLANET_TERRAFORMABLE: "A planet that can be terraformed",
  PLANET_PULSAR: "A pulsar",
};
const CULTURES: Record<string, string> = {
  CULTURE_PRIMITIVE: "Primitive natives",
  CULTURE_SPACEFARING: "Spacefaring natives",
};

/** Sum up what was found, for a notice. On a phone, the list of findings is out of sight. */
function findings(systems: empires.StarSystem[]): string {
  const explored = `Explored ${counted(systems.length, "system")}`;
  const useful = systems.filter(({ planet }) => PLANETS[planet]);
  if (!useful.length) return `${explored}, and found nothing of use.`;
  const lines = useful.map(({ name, planet, culture }) => {
    const things = [PLANETS[planet], CULTURES[culture]].flatMap((words) => words?.toLowerCase() ?? []);
    return `${name} has ${listing(things)}.`;
  });
  return [`${explored}.`, ...lines].join(" ");
}

export function Explore({ realm }: { realm: Realm }) {
  const { desk } = realm;
  const draft = useDraft(desk, "empires/explore", { text: "", found: [] as empires.StarSystem[] });
  const { text, found } = draft.value;
  const { roll, telling } = useRoll(desk);
  const [approached, setApproached] = useState<empires.StarSystem>();
  const typed = [...new Set(linesIn(text))];
  const known = typed.filter((name) => found.some((one) => one.name.toLowerCase() === name.toLowerCase()));
  const names = typed.filter((name) => !known.includes(name));
  const explore = async () => {
    const { systems } = (await roll("empires/systems:explore", { names })).reply;
    draft.change({ text: "", found: [...systems, ...found] });
    notify(findings(systems));
  };
  const barren = found.filter(({ planet }) => !PLANETS[planet]).map(({ name }) => name);
  const clear = (
    <Button look="quiet" onPress={() => discard(draft, "Cleared the list.")}>
      Clear
    </Button>
  );
  return (
    <div class="halves">
      <Panel title="Explore">
        <Form verb="Explore" isIncomplete={!names.length} onSubmit={explore}>
          <TextField
            label="Systems"
            help={
              known.length
                ? `Explored already, so not rolled again: ${listing(known)}.`
                : "One name or map reference on each line. Most systems hold nothing."
            }
            rows={5}
            value={text}
            onChange={(text) => draft.change({ text })}
          />
          {telling}
        </Form>
      </Panel>
      {found.length ? (
        <Panel title="What was found" actions={clear}>
          {found
            .filter(({ planet }) => PLANETS[planet])
            .map((system) => (
              <Card key={system.name} title={system.name} about={PLANETS[system.planet]}>
                {CULTURES[system.culture] && (
                  <div class="row spread">
                    <p>
                      {CULTURES[system.culture]}: {system.government}
                    </p>
                    <Button icon={Handshake} label={`Approach ${system.name}`} onPress={() => setApproached(system)}>
                      Approach
                    </Button>
                  </div>
                )}
              </Card>
            ))}
          {barren.length > 0 && (
            <p>
              <strong>Nothing of use:</strong> {listing(barren)}.
            </p>
          )}
          <p class="help">This list is kept on this device. The log has every roll.</p>
        </Panel>
      ) : (
        <Empty
          icon={Telescope}
          title="Nothing is explored yet"
          advice="Name the systems that the scouts have reached."
        />
      )}
      {approached && <Diplomacy realm={realm} natives={approached} onClose={() => setApproached(undefined)} />}
    </div>
  );
}
