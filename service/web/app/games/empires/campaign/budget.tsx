// An empire's budget for one year: the upkeep of its ships and armies, and the price of its plans.
import { Coins } from "lucide";
import type { empires } from "/client/starkeeper.js";
import { Budget as Purse } from "../../../../kit/bars.tsx";
import { LinkButton } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { NumberField } from "../../../../kit/fields.tsx";
import { Empty, FootBar, Panel } from "../../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { Problem } from "../../../../kit/problems.tsx";
import { figure } from "../../../../kit/words.ts";
import { go } from "../../../address.ts";
import { StartAgain, useDraft } from "../../../cast/draft.tsx";
import { researched } from "../catalogue.ts";
import { type Design, designsOf, MOST_COPIES } from "../copies.ts";
import { idOf, type Realm } from "../realm.tsx";
import { Counts } from "../troops.tsx";

type Counted = empires.TroopsInput[];

const BLANK = {
  income: undefined as number | undefined,
  research: [] as Counted,
  newShips: [] as Counted,
  newTroops: [] as Counted,
  movedTroops: [] as Counted,
};

export function Budget({ realm, empireId }: { realm: Realm; empireId: string | undefined }) {
  const { desk } = realm;
  const known = realm.powers.flatMap(({ empire, ships }) => (empire?.armies ? [{ empire, ships }] : []));
  const chosen = known.find(({ empire }) => idOf(empire) === empireId) ?? known[0];
  if (!chosen) {
    const advice = desk.isGamekeeper ? "Found one first." : "The referee hands you yours.";
    return (
      <Empty icon={Coins} title="A budget needs an empire" advice={advice}>
        <LinkButton to={desk.to("campaign", "empires")}>See the fleets</LinkButton>
      </Empty>
    );
  }
  const picker = known.length > 1 && (
    <Select
      label="Empire"
      options={known.map(({ empire }) => ({ value: idOf(empire), label: empire.name ?? "" }))}
      value={idOf(chosen.empire)}
      onChange={(id) => go(desk.to("campaign", "empires", "budget", id))}
    />
  );
  return (
    <>
      {picker && <div class="grid">{picker}</div>}
      <Year key={idOf(chosen.empire)} realm={realm} {...chosen} />
    </>
  );
}

/** Return all of an empire's troops, with one line for each kind. */
function troopsOf({ armies = [] }: empires.Empire): Counted {
  const counts = new Map<string, number>();
  for (const { name, count = 1 } of armies.flatMap(({ units }) => units))
    counts.set(name, (counts.get(name) ?? 0) + count);
  return [...counts].map(([name, count]) => ({ name, count }));
}

/** Return a function that describes a design by its hull, and by its price once that has loaded. */
function usePriceTags({ desk }: Realm, designs: Design[]): (design: Design) => string {
  const newShips = designs.map(({ plan, name }) => ({ ...plan, name }));
  const oneOfEach = (signal: AbortSignal) => desk.tryOut("empires/budgets:calculate", { newShips }, signal);
  const priced = useLoad(oneOfEach, [JSON.stringify(newShips)]);
  const items = priced.isCurrent && !priced.error ? priced.value?.purchases?.items : undefined;
  return (design) => {
    const hull = design.plan.orbitalBase ? "Base" : (design.plan.hull ?? "");
    const item = items?.[designs.indexOf(design)];
    return item ? `${hull}, ${figure(item.cost)} each` : hull;
  };
}

/** Return a bill's items, with one line for all the copies of a ship. */
function together<Item extends { name: string; count: number; each: number; cost: number }>(items: Item[]): Item[] {
  const lines: Item[] = [];
  for (const item of items) {
    const line = lines.find(({ name, each }) => name === item.name && each === item.each);
    if (line) {
      line.count += item.count;
      line.cost += item.cost;
    } else {
      lines.push({ ...item });
    }
  }
  return lines;
}

function Year({ realm, empire, ships }: { realm: Realm; empire: empires.Empire; ships: empires.Ship[] }) {
  const { desk, catalogue } = realm;
  const draft = useDraft(desk, `empires/budget/${idOf(empire)}`, BLANK);
  const { income = empire.income, newShips, ...plans } = draft.value;
  const designs = designsOf(realm, ships).filter(
    (one, place, all) => place === all.findIndex(({ name }) => name === one.name),
  );
  const priceTag = usePriceTags(realm, designs);
  const ordered = newShips.flatMap(({ name, count = 1 }) => {
    const design = designs.find((one) => one.name === name);
    return design ? Array.from({ length: count }, () => ({ ...design.plan, name })) : [];
  });
  const request = { ...plans, income, ships, troops: troopsOf(empire), newShips: ordered };
  const calculate = (signal: AbortSignal) => desk.tryOut("empires/budgets:calculate", request, signal);
  const budget = useLoad(calculate, [JSON.stringify(request)], TYPING_PAUSE);
  const total = budget.value?.total ?? 0;
  const plan = (field: Exclude<keyof typeof BLANK, "income">) => ({
    value: draft.value[field],
    onChange: (counts: Counted) => draft.change({ [field]: counts }),
  });
  return (
    <>
      <div class="halves">
        <Panel title={`Plans for ${empire.name}`}>
          <p class="muted">Its ships and armies are counted already. Try out what else it could pay for this year.</p>
          <NumberField
            label="To spend this year"
            min={0}
            max={100_000_000}
            value={income}
            onChange={(income) => draft.change({ income })}
          />
          <div>
            <details>
              <summary>Research</summary>
              <Counts
                entries={researched(catalogue)}
                about={(one) => `${one.development} a level`}
                most={30}
                {...plan("research")}
              />
            </details>
            <details>
              <summary>Build ships</summary>
              <Counts entries={designs} about={priceTag} most={MOST_COPIES} {...plan("newShips")} />
            </details>
            <details>
              <summary>Raise troops</summary>
              <Counts entries={catalogue.units} about={(one) => `${one.cost} each`} {...plan("newTroops")} />
            </details>
            <details>
              <summary>Transport troops</summary>
              <Counts
                entries={catalogue.units.filter(({ transport }) => transport !== undefined)}
                about={(one) => `${one.transport} each`}
                {...plan("movedTroops")}
              />
            </details>
          </div>
          <div>
            <StartAgain draft={draft} />
          </div>
        </Panel>
        <Panel title="The year's bill">
          <Loaded from={budget}>{(reply) => <Bill budget={reply} />}</Loaded>
        </Panel>
      </div>
      <FootBar>
        {budget.value && <Problem error={budget.error} />}
        {income !== undefined && <Purse label="To spend" spent={total} total={income} />}
        <p aria-live="polite">
          Total <strong class="figure">{figure(total)}</strong>
        </p>
      </FootBar>
    </>
  );
}

function Bill({ budget: { navy, army, research, purchases } }: { budget: empires.CalculateBudgetResponse }) {
  const accounts = Object.entries({
    "Navy upkeep": navy,
    "Army upkeep": army,
    Research: research,
    Purchases: purchases,
  });
  return (
    <>
      <table class="table account">
        {accounts.map(([title, account]) => (
          <tbody key={title}>
            <tr class="account-total">
              <th scope="row">{title}</th>
              <td class="figure">{figure(account?.total ?? 0)}</td>
            </tr>
            {together(account?.items ?? []).map(({ name, count, each, cost }, place) => (
              <tr key={place}>
                <th scope="row">{count > 1 ? `${name}, ${count} at ${figure(each)}` : name}</th>
                <td class="figure">{figure(cost)}</td>
              </tr>
            ))}
            {account && account.total > account.basic && (
              <tr>
                <th scope="row">Extra for its size, at ×{account.multiplier}</th>
                <td class="figure">{figure(account.total - account.basic)}</td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      <p class="help">
        A large navy, army or research programme costs more for its size. This is only a calculation, so nothing is
        spent.
      </p>
    </>
  );
}
