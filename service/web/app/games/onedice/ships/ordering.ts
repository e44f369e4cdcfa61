// A refit's draft, and the shipyard's quote for it.
import { type onedice, StarkeeperError } from "/client/starkeeper.js";
import type { Option } from "../../../../kit/choices.tsx";
import { type Desk, type Request, ref } from "../../../desk/desk.ts";
import { campaignId } from "../campaign/reading.ts";
import { credits } from "../people/words.ts";
import { ADVANCED } from "./models.ts";
import { type Counts, countsOf, craftIn, hullOf, improvementsIn, isCraft, listChoices, only } from "./outfitting.tsx";

export const BLANK = {
  /** The change in the count of each improvement and small craft. It is negative for a removal. */
  changes: {} as Counts,
  isModernised: false,
  payer: "",
  price: undefined as number | undefined,
  days: undefined as number | undefined,
  anywhere: false,
};

export type Order = typeof BLANK;

export interface Payer extends Option {
  /** The credits in their purse. It is absent if no purse pays. */
  purse?: number;
  character?: string;
}

export interface Quote {
  offered: onedice.ListRefitChoicesResponse;
  /** A preview of the refit, with no payment. It is absent if the refit is illegal or has no work in it. */
  done: onedice.RefitShipResponse | undefined;
  /** The refusal of the refit, by the rules or by the port. */
  fault: StarkeeperError | undefined;
}

const ON_CREDIT = "credit";
export const NOBODY = "nobody";

export function payersFor(desk: Desk, ship: onedice.Ship): Payer[] {
  const officers = (ship.officers ?? []).flatMap(({ character }): Payer[] => {
    const id = character?.record?.id ?? "";
    const piece = desk.views.value.get(id)?.piece;
    if (!piece?.party || !desk.controls(piece) || !character.credits) return [];
    return [
      { value: id, label: `${piece.name} (${credits(character.credits)})`, purse: character.credits, character: id },
    ];
  });
  const purse = ship.credits;
  const own: Payer[] = purse === undefined ? [] : [{ value: "ship", label: `The ship (${credits(purse)})`, purse }];
  if (!desk.isGamekeeper) return [...own, ...officers];
  const nobody = { value: NOBODY, label: "Nobody", help: "There is no charge." };
  const credit = { value: ON_CREDIT, label: "The ship, on credit", help: "The bill becomes a debt." };
  return own.length ? [...own, ...officers, credit, nobody] : [nobody, ...officers, credit];
}

export function workIn(ship: onedice.Ship, { changes, isModernised }: Order) {
  const had = countsOf(ship.improvements);
  const fittings = only(changes, (key) => !isCraft(key));
  const fewer = Object.entries(fittings).map(([name, change]) => [name, Math.min(-change, had[name] ?? 0)]);
  const add = improvementsIn(fittings);
  const remove = improvementsIn(Object.fromEntries(fewer));
  const craft = craftIn(only(changes, isCraft));
  const techLevel = isModernised && ship.techLevel !== ADVANCED ? ADVANCED : undefined;
  return { add, remove, craft, techLevel } as const;
}

export function hasWork(ship: onedice.Ship, order: Order): boolean {
  const { add, remove, craft, techLevel } = workIn(ship, order);
  return add.length + remove.length + craft.length > 0 || techLevel !== undefined;
}

/** Return the request that carries out the refit. */
export function requestFor(desk: Desk, id: string, ship: onedice.Ship, order: Order, payer: Payer | undefined) {
  const { price, days, anywhere } = order;
  const request: Request<"onedice/ships:refit"> = { ship: ref(id), ...workIn(ship, order) };
  const clock = campaignId(desk);
  if (clock) request.campaign = ref(clock);
  if (payer?.character) request.payment = { payer: ref(payer.character) };
  if (payer?.value === NOBODY) request.payment = { waived: true };
  if (desk.isGamekeeper) request.terms = { price, days, anywhere, onCredit: payer?.value === ON_CREDIT };
  return request;
}

export async function quoteFor(desk: Desk, ship: onedice.Ship, order: Order, signal: AbortSignal): Promise<Quote> {
  const { price, days, anywhere } = order;
  const free = { ship: hullOf(ship), ...workIn(ship, order), payment: { waived: true } };
  const attempt = async (terms: onedice.PortTermsInput): Promise<Partial<Quote>> => {
    if (!hasWork(ship, order)) return {};
    try {
      return { done: await desk.tryOut("onedice/ships:refit", { ...free, terms }, signal) };
    } catch (fault) {
      if (fault instanceof StarkeeperError && fault.code === 400) return { fault };
      throw fault;
    }
  };
  const here = await attempt({ price, days, anywhere });
  const { done } = here.fault?.reason === "PORT_NEEDED" ? await attempt({ price, days, anywhere: true }) : here;
  return { offered: await listChoices(desk, done?.ship ?? ship, signal), done, fault: here.fault };
}
