// Setting up a fight or a battle of any game.
import { Plus } from "lucide";
import type { ComponentType } from "preact";
import { Button } from "../../kit/button.tsx";
import { Panel } from "../../kit/layout.tsx";
import { capitalised, listing } from "../../kit/words.ts";
import { type Desk, type Kind, ref } from "../desk/desk.ts";
import { idIn, type Value } from "../desk/references.ts";
import { isRefusal } from "../desk/stand-ins.ts";
import { defaultEntrants } from "./cast.ts";
import { Forecasted, useForecast } from "./forecast.tsx";
import { verdictOn } from "./forecast-chart.tsx";
import type { SceneKind, SetUpProps } from "./kinds.ts";
import { type Body, type Entrant, headsIn, type Lineup, type Listing, lineupIn, requestFor } from "./lineup.ts";
import { choice, MoreSettings, type Setting, SettingFields } from "./settings.tsx";
import { SidePanel, type SideProps } from "./side.tsx";
import { useTrial } from "./trial.ts";
import { usePlan, Workbench } from "./workbench.tsx";

const MOST_SIDES = 4;

/** An entry of a game's catalogue of foes. */
export interface Foe {
  group: string;
  field: Body;
  body: Value;
  /** How many are added when it is first chosen. */
  count?: number;
}

export interface ExtraProps {
  desk: Desk;
  settings: Value;
  /** The scene as it would begin. */
  state: Value | undefined;
  onChange(settings: Value): void;
}

/** The parts of a set-up that differ from game to game. */
export interface ConflictRules extends Listing {
  /** The field of a combatant that takes each kind of thing in the cast. */
  holds: Partial<Record<Kind, Body>>;
  /** What the party's side and the foes' are called at first. */
  sides: [string, string];
  /** The most combatants that one scene takes. */
  most: number;
  foes: Foe[];
  /** Return a one-line summary of a foe who is not from the cast. */
  figures(foe: Pick<Foe, "field" | "body">): string;
  /** The settings that a new set-up begins with. */
  initial?: Value;
  settings: Setting[];
  moreSettings?: Setting[];
  /** Settings that need a form of their own. */
  Extra?: ComponentType<ExtraProps>;
  /** Return the settings of one combatant. Their keys start with `body` or `details`. */
  entrantSettings?(entrant: Entrant, lineup: Lineup): Setting[];
  /** Return a new combatant's own fields. */
  detailsFor?(field: Body, lineup: Lineup): Value;
  /** Put right whatever a change to one combatant has made wrong in the others. */
  mended?(lineup: Lineup): Lineup;
  /** Return the line-up to begin with. By default it has the party, and no foes. */
  first?(): Lineup;
  /** A form for a side, which must include its name. */
  SideForm?: ComponentType<SideProps>;
  /** A side's rarely used settings. Their keys start with `details`. */
  moreSideSettings?: Setting[];
}

function firstLineup(desk: Desk, rules: ConflictRules): Lineup {
  if (rules.first) return rules.first();
  // A vehicle is brought to a fight only by choice.
  const kinds = (Object.keys(rules.holds) as Kind[]).filter((kind) => rules.holds[kind] !== "vehicle");
  const entrants = defaultEntrants(desk, kinds).map(({ kind, recordId }) => ({
    side: 0,
    field: rules.holds[kind as Kind] as Body,
    body: ref(recordId),
    count: 1,
    details: {},
  }));
  return { sides: rules.sides.map((name) => ({ name })), entrants, settings: rules.initial ?? {} };
}

function adviceOn({ sides, entrants }: Lineup, rules: ConflictRules): string | undefined {
  const names = sides.map(({ name }) => name.toLowerCase());
  if (names.includes("") || new Set(names).size < names.length) return "Give each side a name of its own.";
  const empty = sides.filter((_, place) => !entrants.some(({ side }) => side === place));
  if (sides.length - empty.length < 2) return `Add someone to ${listing(empty.slice(0, 2).map(({ name }) => name))}.`;
  const heads = headsIn(entrants.map((one) => (one.field === "mooks" ? { ...one, count: 1 } : one)));
  return heads > rules.most ? `A scene has room for ${rules.most}. Take ${heads - rules.most} out.` : undefined;
}

/** Return a scene's default name. Players can read it, so it names nobody in the scene. */
function usualNameOf(desk: Desk, { noun, kind }: SceneKind): string {
  const earlier = desk.all(kind).length;
  return earlier ? `${capitalised(noun)} ${earlier + 1}` : capitalised(noun);
}

export function Conflict({ rules, ...props }: SetUpProps & { rules: ConflictRules }) {
  const { desk, scene, prepared } = props;
  const plan = usePlan(props, scene.key, prepared ? lineupIn(prepared.start) : firstLineup(desk, rules));
  const lineup: Lineup = { sides: plan.value.sides, entrants: plan.value.entrants, settings: plan.value.settings };
  const change = (part: Partial<Lineup>) => plan.change(rules.mended?.({ ...lineup, ...part }) ?? part);
  const isHere = ({ body }: Entrant) => !idIn(body) || desk.views.value.has(idIn(body) ?? "");
  const playable = {
    ...lineup,
    sides: lineup.sides.map((side) => ({ ...side, name: side.name.trim() })),
    entrants: lineup.entrants.filter(isHere),
  };
  const advice = adviceOn(playable, rules);
  const request = advice ? undefined : requestFor(playable, rules);
  const trial = useTrial(desk, scene, request);
  const isRefused = trial.isCurrent && isRefusal(trial.error);
  const forecast = useForecast(desk, scene, request && !isRefused ? { start: request } : undefined);
  const setSettings = (settings: Value) => change({ settings });
  const addSide = () => change({ sides: [...lineup.sides, { name: `Side ${lineup.sides.length + 1}` }] });
  const verdict = forecast.value && !forecast.error ? verdictOn(forecast.value) : undefined;
  const missing = advice ?? (isRefused ? "It cannot start as it stands." : undefined);

  const aside = (
    <Panel title="Forecast">
      {missing ? (
        <p class="muted">{missing} Then you will see who is likely to win, who falls and how long it lasts.</p>
      ) : (
        <>
          {trial.value?.warnings.map((warning) => (
            <p key={warning} class="problem">
              {warning}
            </p>
          ))}
          <Forecasted from={forecast} sides={playable.sides.map(({ name }) => name)} />
        </>
      )}
    </Panel>
  );
  return (
    <Workbench
      {...props}
      title={scene.title}
      plan={plan}
      usualName={usualNameOf(desk, scene)}
      request={request}
      advice={advice}
      trial={trial}
      aside={aside}
      verdict={forecast.isCurrent ? verdict : "Playing it out…"}
    >
      <div class="sides">
        {lineup.sides.map((_, place) => (
          <SidePanel key={place} desk={desk} rules={rules} lineup={lineup} place={place} onChange={change} />
        ))}
      </div>
      <Panel title="How it begins">
        <SettingFields settings={rules.settings} value={lineup.settings} onChange={setSettings} />
        {rules.surprises && <Surprise lineup={lineup} onChange={change} />}
        {rules.Extra && (
          <rules.Extra desk={desk} settings={lineup.settings} state={trial.value?.state} onChange={setSettings} />
        )}
        <MoreSettings settings={rules.moreSettings ?? []} value={lineup.settings} onChange={setSettings} />
        {!rules.hasFleets && lineup.sides.length < MOST_SIDES && (
          <div>
            <Button look="quiet" icon={Plus} onPress={addSide}>
              Add another side
            </Button>
          </div>
        )}
      </Panel>
    </Workbench>
  );
}

function Surprise({ lineup: { sides }, onChange }: { lineup: Lineup; onChange(part: Partial<Lineup>): void }) {
  const answers = sides.map(({ name }, place) => [place, name, "They lose the first round."] as const);
  const setting = choice("side", "Who is surprised", [[-1, "Nobody"], ...answers]);
  return (
    <SettingFields
      settings={[setting]}
      value={{ side: sides.findIndex(({ isSurprised }) => isSurprised) }}
      onChange={({ side }) => onChange({ sides: sides.map((one, place) => ({ ...one, isSurprised: place === side })) })}
    />
  );
}
