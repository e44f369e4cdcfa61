// The referee's other jobs: diplomacy, projects, spies, patrols, surrenders and garrisons.
import { Eye, Flag, Handshake, Hourglass, Radar, Tent } from "lucide";
import { useState } from "preact/hooks";
import type { empires } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Choice, Choices, Select } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { NumberField, Stepper, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Card } from "../../../../kit/layout.tsx";
import { TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { governmentOptions, researched } from "../catalogue.ts";
import { idOf, powerNamed, type Realm } from "../realm.tsx";
import { Counts } from "../troops.tsx";
import { Answer, RollForm } from "./rolling.tsx";

interface FormProps {
  realm: Realm;
  onClose(): void;
}

const JOBS = [
  {
    title: "Diplomacy",
    about: "How natives answer an empire.",
    verb: "Approach natives",
    icon: Handshake,
    Form: Diplomacy,
  },
  {
    title: "Projects",
    about: "When research, a colony or terraforming is done.",
    verb: "Start a project",
    icon: Hourglass,
    Form: Project,
  },
  { title: "Espionage", about: "Whether spies succeed, and are noticed.", verb: "Send spies", icon: Eye, Form: Spying },
  {
    title: "Patrols",
    about: "Whether intruders in a sector are found.",
    verb: "Patrol a sector",
    icon: Radar,
    Form: Patrol,
  },
  {
    title: "Surrender",
    about: "Whether a unit gives up outside a battle.",
    verb: "Demand surrender",
    icon: Flag,
    Form: Surrender,
  },
  {
    title: "Garrisons",
    about: "What a world can raise, and what holds it.",
    verb: "Count troops",
    icon: Tent,
    Form: Garrison,
  },
];

export function OtherRolls({ realm }: { realm: Realm }) {
  const [open, setOpen] = useState<(typeof JOBS)[number]>();
  return (
    <div class="grid">
      {JOBS.map((job) => (
        <Card key={job.title} title={job.title} about={job.about} icon={job.icon}>
          <div>
            <Button onPress={() => setOpen(job)}>{job.verb}</Button>
          </div>
        </Card>
      ))}
      {open && <open.Form realm={realm} onClose={() => setOpen(undefined)} />}
    </div>
  );
}

/** Hold a form's answers. `change` sets some of them, and `flag` draws a tick box for one. */
function useAnswers<T extends object>(first: T) {
  const [answers, setAnswers] = useState(first);
  const change = (part: Partial<T>) => setAnswers({ ...answers, ...part });
  const flag = (field: keyof T, label: string) => (
    <Toggle
      label={label}
      value={answers[field] === true}
      onChange={(isOn) => change({ [field]: isOn } as Partial<T>)}
    />
  );
  return { answers, change, flag };
}

/** Return a field for choosing an empire or a bare government, and the government that is chosen. */
function useGovernment(realm: Realm, label: string) {
  const founded = realm.powers.map(({ name }) => ({ value: `empire/${name}`, label: name }));
  const options = [...founded, ...governmentOptions(realm.catalogue).map(({ value, label }) => ({ value, label }))];
  const [chosen, setChosen] = useState(options[0]?.value ?? "");
  const power = chosen.startsWith("empire/") && powerNamed(realm, chosen.replace("empire/", ""));
  return {
    government: power ? power.empire?.government : chosen,
    field: <Select label={label} options={options} value={chosen} onChange={setChosen} />,
  };
}

export function Diplomacy({ realm, natives, onClose }: FormProps & { natives?: empires.StarSystem }) {
  const { government, field } = useGovernment(realm, "Who approaches");
  const { answers, change, flag } = useAnswers<empires.ResolveDiplomacyRequest>({
    culture: natives?.culture ?? "CULTURE_PRIMITIVE",
    nativeGovernment: natives?.government ?? "",
  });
  return (
    <RollForm
      desk={realm.desk}
      title="Approach natives"
      route="empires/diplomacy:resolve"
      request={{ ...answers, government }}
      onClose={onClose}
    >
      {field}
      <Choice
        label="The natives are"
        options={[
          { value: "CULTURE_PRIMITIVE", label: "Primitive" },
          { value: "CULTURE_SPACEFARING", label: "Spacefaring" },
        ]}
        value={answers.culture}
        onChange={(culture) => change({ culture })}
      />
      <Select
        label="Their government"
        options={governmentOptions(realm.catalogue)}
        value={answers.nativeGovernment}
        onChange={(nativeGovernment) => change({ nativeGovernment })}
      />
      {answers.culture === "CULTURE_SPACEFARING" && (
        <div>
          {flag("atWarWithAnother", "They are at war with another empire")}
          {flag("caughtSpying", "They have caught this one spying")}
          {flag("populationsOccupied", "It occupies some of their people")}
        </div>
      )}
    </RollForm>
  );
}

function Project({ realm, onClose }: FormProps) {
  const { government, field } = useGovernment(realm, "Whose it is");
  const { answers, change } = useAnswers({
    kind: "PROJECT_KIND_RESEARCH" as empires.ProjectKind,
    name: "",
    year: 1 as number | undefined,
  });
  const { kind, name, year } = answers;
  const isResearch = kind === "PROJECT_KIND_RESEARCH";
  const subjects = researched(realm.catalogue).map((one) => one.name);
  const subject = isResearch ? name || subjects[0] : name;
  const request = year === undefined ? undefined : { government, year, projects: [{ kind, name: subject }] };
  return (
    <RollForm
      desk={realm.desk}
      title="Start a project"
      route="empires/projects:schedule"
      request={request}
      onClose={onClose}
    >
      {field}
      <Choice
        label="The work"
        options={[
          { value: "PROJECT_KIND_RESEARCH", label: "Research" },
          { value: "PROJECT_KIND_COLONY", label: "A colony" },
          { value: "PROJECT_KIND_TERRAFORMING", label: "Terraforming" },
        ]}
        value={kind}
        onChange={(kind) => change({ kind, name: "" })}
      />
      {isResearch ? (
        <Select
          label="Technology"
          options={subjects.map((one) => ({ value: one, label: one }))}
          value={subject}
          onChange={(name) => change({ name })}
        />
      ) : (
        <TextField label="World" longest={200} value={name} onChange={(name) => change({ name })} />
      )}
      <NumberField
        label="The year it begins"
        min={0}
        max={1_000_000}
        value={year}
        onChange={(year) => change({ year })}
      />
    </RollForm>
  );
}

function Spying({ realm, onClose }: FormProps) {
  const { answers, flag } = useAnswers<empires.ResolveEspionageRequest>({});
  return (
    <RollForm
      desk={realm.desk}
      title="Send spies"
      route="empires/espionage:resolve"
      request={answers}
      onClose={onClose}
    >
      {flag("counterIntelligence", "The target has counter-intelligence")}
      {flag("atWar", "The two are at war")}
      {flag("trading", "The two trade")}
    </RollForm>
  );
}

const SECTORS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"].map((value) => ({ value, label: value }));

function Patrol({ realm, onClose }: FormProps) {
  const { answers, change } = useAnswers({ sector: "N", ids: [] as string[], count: 1 });
  const { sector, ids, count } = answers;
  const able = realm.ships.filter(({ figures }) => figures?.canJump);
  const patrols = able.filter((ship) => ids.includes(idOf(ship))).map(({ name, drive }) => ({ name, drive, sector }));
  const intruders = Array.from({ length: count }, (_, place) => ({ name: `Intruder ${place + 1}`, sector }));
  return (
    <RollForm
      desk={realm.desk}
      title="Patrol a sector"
      route="empires/patrols:resolve"
      request={patrols.length ? { patrols, intruders } : undefined}
      onClose={onClose}
    >
      <Select
        label="Sector"
        help="As seen from the homeworld."
        options={SECTORS}
        value={sector}
        onChange={(sector) => change({ sector })}
      />
      <Choices
        label="Ships on patrol there"
        help={able.length ? undefined : "No ship can jump. Add one to the cast first."}
        options={able.map((ship) => ({ value: idOf(ship), label: ship.name ?? "", help: ship.empire }))}
        values={ids}
        onChange={(ids) => change({ ids })}
      />
      <Stepper label="Intruders" max={20} value={count} onChange={(count) => change({ count })} />
    </RollForm>
  );
}

function Surrender({ realm, onClose }: FormProps) {
  const victor = useGovernment(realm, "Who demands it");
  const target = useGovernment(realm, "Whose unit it is");
  const request = { government: victor.government, targetGovernment: target.government };
  return (
    <RollForm
      desk={realm.desk}
      title="Demand surrender"
      route="empires/surrenders:resolve"
      request={request}
      onClose={onClose}
    >
      {victor.field}
      {target.field}
    </RollForm>
  );
}

function Garrison({ realm: { desk, catalogue }, onClose }: FormProps) {
  const worlds = catalogue.populations.map(({ name }) => ({ value: name, label: name }));
  const { answers, change } = useAnswers({ population: worlds[0]?.value, units: [] as empires.TroopsInput[] });
  const hold = (signal: AbortSignal) => desk.tryOut("empires/garrisons:calculate", answers, signal);
  const raise = async (signal: AbortSignal) =>
    answers.units.length ? desk.tryOut("empires/troops:raise", answers, signal) : undefined;
  return (
    <Dialog title="Count troops" onClose={onClose}>
      <Select
        label="World"
        options={worlds}
        value={answers.population}
        onChange={(population) => change({ population })}
      />
      <Counts
        entries={catalogue.units}
        about={({ size }) => `Counts as ${size}`}
        value={answers.units}
        onChange={(units) => change({ units })}
      />
      <h3 class="caption">Holding it with these</h3>
      <Answer from={useLoad(hold, [answers], TYPING_PAUSE)} />
      {answers.units.length > 0 && <h3 class="caption">Raising these there</h3>}
      <Answer from={useLoad(raise, [answers], TYPING_PAUSE)} />
    </Dialog>
  );
}
