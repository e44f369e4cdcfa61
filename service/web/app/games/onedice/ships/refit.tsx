import type { onedice } from "/client/starkeeper.js";
import { Budget } from "../../../../kit/bars.tsx";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { confirm } from "../../../../kit/dialog.tsx";
import { NumberField, Toggle } from "../../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { showOutcome } from "../../../../kit/notify.ts";
import { faultIn, Problem } from "../../../../kit/problems.tsx";
import { counted, figure } from "../../../../kit/words.ts";
import { goInstead } from "../../../address.ts";
import { type Draft, StartAgain, useDraft } from "../../../cast/draft.tsx";
import { backToSheet } from "../../../cast/sheet.tsx";
import { useSheet } from "../../shared/sheets.ts";
import type { ToolProps } from "../../things.ts";
import { credits, sentences } from "../people/words.ts";
import { ADVANCED, MOST_CREDITS } from "./models.ts";
import { BLANK, hasWork, NOBODY, type Order, payersFor, type Quote, quoteFor, requestFor, workIn } from "./ordering.ts";
import { Catalogue, type Counts, countsOf, Fitted, only, withCraft } from "./outfitting.tsx";

export default function Refit(props: ToolProps) {
  const { desk, id } = props;
  const draft = useDraft(desk, `refit/${id}`, BLANK);
  const stored = useSheet(desk, "onedice.Ship", id);
  return (
    <Screen title="Refit" back={backToSheet(desk, id)} actions={<StartAgain draft={draft} />}>
      <Loaded from={stored}>{(ship) => <Quoting {...props} ship={ship} draft={draft} />}</Loaded>
    </Screen>
  );
}

interface Props extends ToolProps {
  ship: onedice.Ship;
  draft: Draft<Order>;
}

function Quoting(props: Props) {
  const { desk, ship, draft } = props;
  const loading = useLoad((signal) => quoteFor(desk, ship, draft.value, signal), [ship, draft.value], TYPING_PAUSE);
  return (
    <Loaded from={loading}>
      {(quote) => (
        <>
          <Problem error={loading.error} />
          <Shipyard {...props} quote={quote} isCurrent={loading.isCurrent && !loading.error} />
        </>
      )}
    </Loaded>
  );
}

function Shipyard({ desk, id, ship, draft, quote, isCurrent }: Props & { quote: Quote; isCurrent: boolean }) {
  const order = draft.value;
  const { offered, done, fault } = quote;
  const had = only(countsOf(ship.improvements), (name) => offered.improvements.some((one) => one.name === name));
  const counts = { ...had };
  for (const [key, change] of Object.entries(order.changes)) counts[key] = Math.max((had[key] ?? 0) + change, 0);
  const onChange = (wanted: Counts) => {
    const changes = Object.entries(wanted).map(([key, count]) => [key, count - (had[key] ?? 0)]);
    draft.change({ changes: Object.fromEntries(changes) });
  };
  const outfit = { choices: withCraft(offered), counts, onChange };
  const { add, remove, craft } = workIn(ship, order);
  const faultOf = (key: string) =>
    faultIn(fault, `add[${add.findIndex(({ name }) => name === key)}]`) ??
    faultIn(fault, `remove[${remove.findIndex(({ name }) => name === key)}]`) ??
    faultIn(fault, `craft[${craft.findIndex(({ kind }) => kind === key)}]`);

  const payers = payersFor(desk, ship);
  const payer = payers.find(({ value }) => value === order.payer) ?? payers[0];
  const cost = done?.cost;
  const isCharged = payer !== undefined && payer.value !== NOBODY;
  const isUnpriced = done !== undefined && cost === undefined && isCharged;
  const short = (cost ?? 0) - (payer?.purse ?? Infinity);
  const isAway = !desk.isGamekeeper && !offered.shipyard;
  const isReady = isCurrent && hasWork(ship, order) && !fault && short <= 0 && !isUnpriced && !isAway;
  const place = async () => {
    const bill = sentences(billWords(cost), daysWords(done?.days), "Only the Gamekeeper can take it back.");
    if (!desk.isGamekeeper && !(await confirm("Order this refit?", bill, "Order it"))) return;
    showOutcome(await desk.call("onedice/ships:refit", requestFor(desk, id, ship, order, payer)));
    draft.clear();
    goInstead(desk.to("cast", id));
  };
  return (
    <>
      <p class={isAway ? "problem" : undefined}>{offered.shipyard || offTheMap(ship, desk.isGamekeeper)}</p>
      <div class="columns">
        <Panel title="The shipyard">
          <Catalogue {...outfit} isAnywhere={order.anywhere} />
        </Panel>
        <div class="stack">
          <Panel title="Its fittings">
            <Fitted
              {...outfit}
              had={had}
              none="Nothing has been added yet. Choose from the shipyard."
              fault={faultOf}
            />
          </Panel>
          <Panel title="The quote">
            {done ? (
              <Changes before={ship} done={done} />
            ) : (
              <p class="muted">Choose what goes in or comes out, and it is priced here.</p>
            )}
            {!Object.keys(counts).some(faultOf) && <Problem error={fault} />}
            {isUnpriced && <p class="problem">Part of this work has no price. The Gamekeeper can name one.</p>}
            {payer && (
              <Select
                label="Who pays"
                options={payers}
                value={payer.value}
                problem={short > 0 ? `That purse is ${credits(short)} short.` : undefined}
                onChange={(payer) => draft.change({ payer })}
              />
            )}
            {desk.isGamekeeper && <Terms ship={ship} draft={draft} />}
          </Panel>
        </div>
      </div>
      <FootBar>
        {payer?.purse === undefined ? (
          <span aria-live="polite">{done && (isCharged ? billWords(cost) : "No charge.")}</span>
        ) : (
          <Budget label="Credits" spent={cost ?? 0} total={payer.purse} />
        )}
        <Button look="primary" disabled={!isReady} onPress={place}>
          Refit
        </Button>
      </FootBar>
    </>
  );
}

function offTheMap({ name }: onedice.Ship, isGamekeeper: boolean): string {
  return isGamekeeper
    ? `${name} is on no map, so it is at whatever shipyard you say.`
    : `${name} is at no shipyard that you know of, so only the Gamekeeper can order a refit.`;
}

function billWords(cost: number | undefined): string {
  if (cost === undefined) return "It has no price.";
  return cost < 0 ? `${credits(-cost)} comes back.` : `It costs ${credits(cost)}.`;
}

function daysWords(days = 0): string {
  return days ? `It takes ${counted(days, "day")}.` : "";
}

function figuresToCompare({ quick, defence, move, jump, clever, fittings, cost }: onedice.Ship) {
  const shields = fittings?.maxShields;
  return { Quick: quick, Defence: defence, Move: move, Jump: jump, Computer: clever, Shields: shields, Worth: cost };
}

function Changes({ before, done }: { before: onedice.Ship; done: onedice.RefitShipResponse }) {
  const was: Record<string, number | undefined> = figuresToCompare(before);
  const changed = Object.entries(figuresToCompare(done.ship)).filter(([name, now = 0]) => now !== (was[name] ?? 0));
  return (
    <div class="stack" role="status">
      <strong>{sentences(billWords(done.cost), daysWords(done.days))}</strong>
      {changed.length > 0 && (
        <dl class="facts">
          {changed.map(([name, now = 0]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                From {figure(was[name] ?? 0)} to {figure(now)}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {done.warnings.map((warning) => (
        <p key={warning} class="help">
          {warning}
        </p>
      ))}
    </div>
  );
}

function Terms({ ship, draft: { value, change } }: Pick<Props, "ship" | "draft">) {
  return (
    <details>
      <summary>The Gamekeeper's terms</summary>
      <div class="stack">
        <div class="pairs">
          <NumberField
            label="Your own price"
            min={0}
            max={MOST_CREDITS}
            value={value.price}
            onChange={(price) => change({ price })}
          />
          <NumberField
            label="Days it takes"
            min={0}
            max={3650}
            value={value.days}
            onChange={(days) => change({ days })}
          />
        </div>
        {ship.position && (
          <Toggle
            label="Have it done here anyway"
            help="Someone does the work that this port cannot."
            value={value.anywhere}
            onChange={(anywhere) => change({ anywhere })}
          />
        )}
        {ship.techLevel !== ADVANCED && (
          <Toggle
            label="Rebuild with advanced technology"
            help="It gains a warp drive and energy weapons, and takes advanced fittings. Name a price for it."
            value={value.isModernised}
            onChange={(isModernised) => change({ isModernised })}
          />
        )}
      </div>
    </details>
  );
}
