// The points that each game refills for a new night. The Gamekeeper is offered the refill once a night has started.
import { useEffect } from "preact/hooks";
import type { Messages } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import { allRecords } from "../club/records.ts";
import { ref, unpacked } from "../desk/desk.ts";
import type { TableDesk } from "../desk/table-desk.ts";
import { remembered } from "../remembered.ts";
import { Banner } from "../shell/banner.tsx";

type Figures = Omit<Messages["onedice.Character"], "condition"> &
  Pick<Messages["serenity.Character"], "plotPoints" | "startingPlotPoints" | "condition">;

const REFILLS = [
  {
    kind: "onedice.Character",
    route: "onedice/stuntPoints:refill",
    what: "Stunt Points",
    isDue: ({ stuntPoints = 0, maxStuntPoints = 0 }: Figures) => stuntPoints < maxStuntPoints,
  },
  {
    kind: "serenity.Character",
    route: "serenity/plotPoints:refill",
    what: "plot points",
    isDue: ({ plotPoints, startingPlotPoints }: Figures) => plotPoints !== startingPlotPoints,
  },
] as const;

/** By table, the latest night whose refill this device has dealt with. */
const settled = remembered<Record<string, number>>("refilled", {});

export function settleRefill(desk: TableDesk, night: number): void {
  settled.update((before) => ({ ...before, [desk.table.value.id]: night }));
}

export type Refill = Awaited<ReturnType<typeof refillsDue>>[number];

export async function refillsDue(desk: TableDesk, signal: AbortSignal) {
  const played = REFILLS.filter(({ kind }) => desk.all(kind).length > 0);
  const found = played.map(async ({ kind, route, what, isDue }) => {
    const records = (await allRecords(desk.client, kind, signal)).filter(({ pending, setAside, value }) => {
      const figures = unpacked<Figures>(value);
      return !pending && !setAside && !figures.npc && figures.condition !== "CONDITION_DEAD" && isDue(figures);
    });
    return { route, what, records };
  });
  return (await Promise.all(found)).filter(({ records }) => records.length > 0);
}

export function refillWords(due: Refill[]): string {
  return listing(due.map(({ what, records }) => `${what} for ${listing(records.map(({ name }) => name))}`));
}

export async function refill(desk: TableDesk, due: Refill[], signal?: AbortSignal): Promise<void> {
  for (const { route, records } of due)
    await desk.call(route, { characters: records.map(({ id }) => ref(id)) }, signal);
  notify(`Refilled ${refillWords(due)}.`);
}

export function RefillOffer({ desk }: { desk: TableDesk }) {
  const { night } = desk;
  const isOpen = Boolean(night.startTime) && settled.value[desk.table.value.id] !== night.number;
  const check = async (signal: AbortSignal) => (isOpen ? refillsDue(desk, signal) : undefined);
  const due = useLoad(check, [isOpen, desk.version.value]).value;
  const settle = () => settleRefill(desk, night.number);
  useEffect(() => {
    if (isOpen && due?.length === 0) settle();
  }, [isOpen, due]);
  if (!isOpen || !due?.length) return null;
  return (
    <Banner text={`Night ${night.number} has started. Refill ${refillWords(due)}?`}>
      <Button look="primary" onPress={() => refill(desk, due).then(settle)}>
        Refill
      </Button>
      <Button onPress={settle}>Not tonight</Button>
    </Banner>
  );
}
