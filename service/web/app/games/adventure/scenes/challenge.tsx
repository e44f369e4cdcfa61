// Setting up one challenge: who takes it, and how hard it is.
import type { adventure, common } from "/client/starkeeper.js";
import { Choice, Choices, type Option, Select } from "../../../../kit/choices.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { Waiting } from "../../../../kit/load.tsx";
import { playedBy } from "../../../cast/sharing.tsx";
import { type Desk, nameOf, ref } from "../../../desk/desk.ts";
import { idIn, type Value } from "../../../desk/references.ts";
import { TableDesk } from "../../../desk/table-desk.ts";
import { castOf, defaultEntrants } from "../../../encounters/cast.ts";
import type { SetUpProps } from "../../../encounters/kinds.ts";
import {
  type Answer,
  faultOf,
  MoreSettings,
  SettingFields,
  tidied,
  valueAt,
  withValue,
} from "../../../encounters/settings.tsx";
import { useTrial } from "../../../encounters/trial.ts";
import { usePlan, Workbench } from "../../../encounters/workbench.tsx";
import type { Guide } from "./challenges.tsx";
import { type ChallengeForm, FORMS, ROLE_LISTS } from "./forms.ts";

const MOST_ALLIES = 20;
/** The rules' id for the leader of a party in a survival, tracking or travel challenge. */
const LEAD_IN_THE_WILD = "survivalist";

type Sheets = ReadonlyMap<string, adventure.Character>;

/** Who takes part, by record id. An empty `lead` or `vehicle` means that a stock one is used. */
interface Casting {
  lead: string;
  allies: string[];
  vehicle: string;
  /** The challenge's own settings. Its role lists, such as the Scouts, hold record ids too. */
  setup: Value;
}

function firstCasting(desk: Desk, guide: Guide, form: ChallengeForm, sheets: Sheets): Casting {
  const party = defaultEntrants(desk, ["adventure.Character"]);
  const skill = ({ recordId }: common.View) =>
    guide.role.skills.reduce((sum, name) => sum + (sheets.get(recordId)?.skills?.[name] ?? 0), 0);
  const isPlayed = ({ piece }: common.View) => Number(Boolean(piece?.controllers.length));
  const [best] = party.toSorted((one, other) => isPlayed(other) - isPlayed(one) || skill(other) - skill(one));
  const others = party.filter((view) => view !== best).map(({ recordId }) => recordId);
  const vehicle = castOf(desk, ["adventure.Vehicle"]).find(({ piece }) => !piece?.concealed && !piece?.down);
  const allies = form.allies && !form.allies.one ? others.slice(0, MOST_ALLIES) : [];
  return { lead: best?.recordId ?? "", allies, vehicle: vehicle?.recordId ?? "", setup: {} };
}

/**
 * Return the set-up with each id in its role lists renamed. The form has record ids, but a request has `ally-1` for the
 * first ally. An id that `rename` does not know is dropped.
 */
function withRoles(setup: Value, rename: (id: string) => string | undefined): Value {
  const listed = ROLE_LISTS.filter((key) => valueAt(setup, key));
  return listed.reduce(
    (value, key) =>
      withValue(
        value,
        key,
        (valueAt(value, key) as string[]).flatMap((id) => rename(id) ?? []),
      ),
    setup,
  );
}

function castingIn(start: Value, guide: Guide): Casting {
  const allies = ((start.allies ?? []) as Value[]).flatMap((ally) => idIn(ally) ?? []);
  const asId = (id: string) => (id.startsWith("ally-") ? allies[Number(id.slice("ally-".length)) - 1] : id);
  const setup = withRoles(start[guide.name] as Value, asId);
  return { lead: idIn(start.character) ?? "", allies, vehicle: idIn(start.vehicle) ?? "", setup };
}

function requestFor({ lead, allies, vehicle, setup }: Casting, guide: Guide): Value {
  const numbered = (id: string) => (allies.includes(id) ? `ally-${allies.indexOf(id) + 1}` : undefined);
  return {
    [guide.name]: withRoles(setup, (id) => (id === LEAD_IN_THE_WILD ? id : numbered(id))),
    character: lead ? ref(lead) : undefined,
    allies: allies.map(ref),
    vehicle: vehicle ? ref(vehicle) : undefined,
  };
}

export function SetUpChallenge({ guide, sheets, ...props }: SetUpProps & { guide: Guide; sheets: Sheets }) {
  const { desk, scene, prepared } = props;
  const form = FORMS[guide.name] as ChallengeForm;
  const plan = usePlan(
    props,
    guide.name,
    prepared ? castingIn(prepared.start, guide) : firstCasting(desk, guide, form, sheets),
  );
  const { setup } = plan.value;
  const here = (id: string) => (desk.views.value.has(id) ? id : "");
  const lead = here(plan.value.lead);
  const hasAllies =
    form.allies !== undefined && (form.allies.onlyWith === undefined || Boolean(setup[form.allies.onlyWith]));
  const allies = hasAllies ? plan.value.allies.filter((id) => here(id) && id !== lead) : [];
  const hasVehicle = form.hasVehicle?.(setup) ?? false;
  const vehicle = hasVehicle ? here(plan.value.vehicle) : "";

  const named = (id: string): Answer => [id, nameOf(desk.views.value.get(id) as common.View)];
  const leadAnswer: Answer = [LEAD_IN_THE_WILD, lead ? named(lead)[1] : `The ${guide.role.name}`];
  const roles = form.roles?.(allies.map(named), leadAnswer) ?? [];
  const typed = [...form.settings, ...form.moreSettings];
  const advice = typed.map((setting) => faultOf(setting, setup)).find(Boolean);
  const request = advice ? undefined : requestFor({ lead, allies, vehicle, setup: tidied(typed, setup) }, guide);
  const trial = useTrial(desk, scene, request);
  const usual = valueAt(trial.value?.state, `${guide.name}.setup`);
  const fields = { value: setup, usual, onChange: (changed: Value) => plan.change({ setup: changed }) };

  const people = castOf(desk, ["adventure.Character"]).map((view) => optionFor(desk, view, guide, sheets));
  const others = people.filter(({ value }) => value !== lead);
  const stock = { value: "", label: `A stock ${guide.role.name}`, help: "Trained for the job, and on nobody's sheet." };
  // When an ally becomes the lead, the old lead takes their place among the allies.
  const setLead = (id: string) =>
    plan.change({ lead: id, allies: plan.value.allies.map((one) => (one === id ? lead : one)).filter(Boolean) });
  const isUnplayed = desk instanceof TableDesk && lead && !desk.views.value.get(lead)?.piece?.controllers.length;
  const vehicles = castOf(desk, ["adventure.Vehicle"]).map((view) => ({
    value: view.recordId,
    label: nameOf(view),
    help: secrecyOf(view),
  }));

  const view = trial.value?.scene;
  const aside = (
    <Panel title="How it is played">
      <div class="stack" aria-busy={!trial.isCurrent}>
        <p class="challenge-goal">{view?.goal ?? guide.goal}</p>
        {view && <p>{view.help}</p>}
        {!view && !trial.isCurrent && <Waiting />}
      </div>
      <details>
        <summary>What the {guide.role.name} can do</summary>
        <ul class="stack small">
          {guide.actions.map((action) => (
            <li key={action}>{action}</li>
          ))}
        </ul>
      </details>
    </Panel>
  );
  return (
    <Workbench
      {...props}
      title={guide.title}
      back={{ to: desk.to("scenes", "prepare", scene.key), label: "Choose a challenge" }}
      plan={plan}
      usualName={guide.title}
      request={request}
      advice={advice}
      trial={trial}
      aside={aside}
    >
      <Panel title="Who takes it">
        <Choice label={`The ${guide.role.name}`} options={[...people, stock]} value={lead} onChange={setLead} />
        {isUnplayed && <p class="help">No player controls them, so only you will have their buttons.</p>}
        {hasAllies && form.allies?.one && (
          <Select
            label={form.allies.label}
            options={[{ value: "", label: form.allies.one }, ...others]}
            value={allies[0] ?? ""}
            onChange={(id) => plan.change({ allies: id ? [id] : [] })}
          />
        )}
        {hasAllies && form.allies && !form.allies.one && others.length > 0 && (
          <Choices
            label={form.allies.label}
            help={form.allies.help}
            options={others.map(({ value, label }) => ({ value, label, help: secrecyOf(desk.views.value.get(value)) }))}
            most={MOST_ALLIES}
            values={allies}
            onChange={(ids) => plan.change({ allies: ids })}
          />
        )}
        {hasVehicle && (
          <Select
            label="Vehicle"
            options={[{ value: "", label: "A stock vehicle" }, ...vehicles]}
            value={vehicle}
            onChange={(id) => plan.change({ vehicle: id })}
          />
        )}
      </Panel>
      <Panel title="How hard it is">
        <SettingFields {...fields} settings={form.settings} />
        {view && <p class="help goal-beside">To win: {view.goal}</p>}
        <MoreSettings {...fields} settings={[...roles, ...form.moreSettings, ...(form.secrets?.(usual) ?? [])]} />
      </Panel>
    </Workbench>
  );
}

const secrecyOf = (view: common.View | undefined) => (view?.piece?.hidden ? "Hidden from players" : undefined);

function optionFor(desk: Desk, view: common.View, { role }: Guide, sheets: Sheets): Option {
  const skills = sheets.get(view.recordId)?.skills ?? {};
  const ranks = role.skills.map((name) => `${name} ${skills[name] ?? 0}`).join(", ");
  const facts = [ranks, view.piece && playedBy(desk, view.piece), view.piece?.down && "Down", secrecyOf(view)];
  return { value: view.recordId, label: nameOf(view), help: facts.filter(Boolean).join(" · ") };
}
