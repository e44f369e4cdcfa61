// The payments of all the party's purses, as one list.
import { ReceiptText } from "lucide";
import { useState } from "preact/hooks";
import type { common, onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { SearchField } from "../../../../kit/fields.tsx";
import { Empty, Panel } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { counted, figure, matches } from "../../../../kit/words.ts";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import { shownPartyOf } from "../../shared/sheets.ts";
import { Sum } from "./sums.tsx";

const PAGE = 40;

interface Payment {
  day: number;
  amount: number;
  purse: string;
  words: string;
}

interface Purse {
  id: string;
  name: string;
  credits: number;
  /** The newest first. */
  payments: Payment[];
}

function payment(purse: string, { day = 0, amount = 0, reason, privateReason, other }: onedice.LedgerEntry): Payment {
  const why = reason || (privateReason && `In private: ${privateReason}`);
  const who = other && `${amount > 0 ? "from" : "to"} ${other}`;
  return { day, amount, purse, words: [why, who].filter(Boolean).join(", ") || "No reason given" };
}

async function readPurse(desk: Desk, view: common.View, signal: AbortSignal): Promise<Purse> {
  const kind = view.kind as "onedice.Ship" | "onedice.Character";
  const { ledger, credits = 0 } = await desk.read(kind, view.recordId, signal);
  const payments = (ledger?.entries ?? []).map((entry) => payment(nameOf(view), entry)).reverse();
  return { id: view.recordId, name: nameOf(view), credits, payments };
}

export function Ledger({ desk }: { desk: Desk }) {
  const load = async (signal: AbortSignal) => {
    const owners = [...shownPartyOf(desk, "onedice.Ship"), ...shownPartyOf(desk, "onedice.Character")];
    return Promise.all(owners.map((view) => readPurse(desk, view, signal)));
  };
  const draw = (purses: Purse[]) => {
    if (purses.some(({ payments }) => payments.length)) return <Payments purses={purses} />;
    const advice = "Whatever the party buys, sells, earns or pays is entered here by itself.";
    return <Empty icon={ReceiptText} title="No money has moved yet" advice={advice} />;
  };
  return <Loaded from={useLoad(load, [desk, desk.views.value, desk.version.value])}>{draw}</Loaded>;
}

function Payments({ purses }: { purses: Purse[] }) {
  const [search, setSearch] = useState("");
  const [whose, setWhose] = useState("");
  const [most, setMost] = useState(PAGE);
  const chosen = purses.find(({ id }) => id === whose);
  const payments = (chosen ? [chosen] : purses).flatMap((purse) => purse.payments);
  const found = payments.filter(({ purse, words }) => matches(search, purse, words));
  const drawn = found.toSorted((one, other) => other.day - one.day).slice(0, most);
  const options = purses.map(({ id, name, credits }) => ({
    value: id,
    label: `${name}: ${counted(credits, "credit")}`,
  }));
  return (
    <div class="ledger">
      <div class="stack">
        <Select
          label="Whose purse"
          options={[{ value: "", label: "Everyone's" }, ...options]}
          value={chosen?.id ?? ""}
          onChange={setWhose}
        />
        <SearchField label="Search the ledger" value={search} onChange={setSearch} />
      </div>
      <div class="stack">
        {[...new Set(drawn.map(({ day }) => day))].map((day) => (
          <Day key={day} day={day} payments={drawn.filter((one) => one.day === day)} />
        ))}
        {!found.length && <p class="muted">No payment matches that search.</p>}
        {found.length > most && <Button onPress={() => setMost(most + PAGE)}>Show earlier payments</Button>}
        <p class="help">A ship's purse remembers its last 100 payments, and a character's their last 30.</p>
      </div>
    </div>
  );
}

function Day({ day, payments }: { day: number; payments: Payment[] }) {
  return (
    <Panel title={day ? `Day ${figure(day)}` : "Before the clock started"}>
      <ul class="lines">
        {payments.map(({ purse, words, amount }, place) => (
          <li key={place}>
            <div>
              {words}
              <p class="help">{purse}</p>
            </div>
            <Sum of={amount} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
