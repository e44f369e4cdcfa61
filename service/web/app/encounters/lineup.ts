import { type Desk, nameOf } from "../desk/desk.ts";
import { isSame } from "../desk/merging.ts";
import { idIn, type Value } from "../desk/references.ts";

/** The fields in which a combatant holds its figures. */
const BODIES = ["character", "ship", "mooks", "vehicle"] as const;
export type Body = (typeof BODIES)[number];

export interface Entrant {
  /** The index of its side in the line-up. */
  side: number;
  field: Body;
  /** A reference to one of the cast, or else its own figures. */
  body: Value;
  count: number;
  /** The combatant's other fields, such as its cover. */
  details: Value;
}

export interface Side {
  name: string;
  isSurprised?: boolean;
  /** A fleet's other fields, such as its government. */
  details?: Value;
}

export interface Lineup {
  sides: Side[];
  entrants: Entrant[];
  /** The request's other fields, such as its range. */
  settings: Value;
}

/** How a game's request lists its combatants. */
export interface Listing {
  /** The combatants are inside `fleets`. */
  hasFleets?: boolean;
  /** A combatant has a `count`. Otherwise each copy is listed, with a number. */
  hasCounts?: boolean;
  /** Where surprise is given: in the request's list of sides, or on each combatant. */
  surprises?: "sides" | "combatants";
}

export function entrantName(desk: Desk, { body }: Entrant): string {
  const id = idIn(body);
  if (!id) return String(body.name || body.model || body.hull || "Unnamed");
  const view = desk.views.value.get(id);
  return view ? nameOf(view) : "Someone who has left the cast";
}

export const headsIn = (entrants: Entrant[]): number => entrants.reduce((sum, { count }) => sum + count, 0);

function combatantsOf({ field, body, count, details }: Entrant, { hasCounts }: Listing): Value[] {
  if (details.npcName) return [{ ...details, name: body.name, count }];
  if (field === "mooks" && !idIn(body)) return [{ ...details, mooks: { ...body, count } }];
  if (count === 1) return [{ ...details, [field]: body }];
  if (hasCounts) return [{ ...details, [field]: body, count }];
  return Array.from({ length: count }, (_, place) => ({
    ...details,
    [field]: { ...body, name: `${body.name} ${place + 1}` },
  }));
}

export function requestFor({ sides, entrants, settings }: Lineup, listing: Listing): Value {
  const fleets = sides.map((side, place) => ({
    side,
    combatants: entrants.filter((one) => one.side === place).flatMap((one) => combatantsOf(one, listing)),
  }));
  if (listing.hasFleets) {
    return {
      ...settings,
      fleets: fleets.map(({ side, combatants }) => ({ ...side.details, side: side.name, combatants })),
    };
  }
  const combatants = fleets.flatMap(({ side, combatants }) => {
    const surprise = listing.surprises === "combatants" && side.isSurprised ? { surprised: true } : {};
    return combatants.map((one) => ({ ...one, ...surprise, side: side.name }));
  });
  const surprised = fleets
    .filter(({ side, combatants }) => side.isSurprised && combatants.length)
    .map(({ side }) => side.name);
  return { ...settings, combatants, ...(listing.surprises === "sides" ? { surprised } : {}) };
}

/** Read back what `requestFor` made. */
export function lineupIn(request: Value): Lineup {
  const { name: _, fleets, combatants, surprised, ...settings } = request;
  const listed = fleets ? (fleets as Value[]) : bySide((combatants ?? []) as Value[]);
  const sides: Side[] = [];
  const entrants: Entrant[] = [];
  for (const [place, { side, combatants, ...details }] of listed.entries()) {
    const members = combatants as Value[];
    const isListed = Array.isArray(surprised) && surprised.includes(side);
    const isSurprised = isListed || members.every((one) => one.surprised);
    sides.push({ name: String(side), isSurprised, details });
    entrants.push(...withCopiesCounted(members.map((one) => entrantIn(one, place))));
  }
  return { sides, entrants, settings };
}

function bySide(combatants: Value[]): Value[] {
  const sideOf = (one: Value) => one.side || (BODIES.some((field) => idIn(one[field])) ? "The party" : "Foes");
  return [...Map.groupBy(combatants, sideOf)].map(([side, members]) => ({ side, combatants: members }));
}

function entrantIn(combatant: Value, side: number): Entrant {
  const field = BODIES.find((one) => combatant[one]) ?? "character";
  const { [field]: held, side: _side, surprised: _surprised, count, ...details } = combatant;
  const body = (held ?? { name: details.npcName }) as Value;
  const heads = field === "mooks" ? body.count : count;
  return { side, field, body, count: Number(heads ?? 1), details };
}

/** Turn `Bandit 1` and `Bandit 2`, who are otherwise alike, into two of `Bandit`. */
function withCopiesCounted(entrants: Entrant[]): Entrant[] {
  const counted: Entrant[] = [];
  for (let place = 0; place < entrants.length; ) {
    const first = entrants[place] as Entrant;
    const name = String(first.body.name ?? "").match(/^(.+) 1$/)?.[1];
    const copy = (number: number) => ({ ...first, body: { ...first.body, name: `${name} ${number}` } });
    let count = 1;
    while (name && first.count === 1 && isSame(entrants[place + count], copy(count + 1))) count++;
    counted.push(count > 1 ? { ...first, count, body: { ...first.body, name } } : first);
    place += count;
  }
  return counted;
}

/** Return a request in which players know only the names of the foes who are not from the cast. */
export function withFoesConcealed(request: Value): Value {
  const conceal = (combatant: Value) => {
    const field = BODIES.find((one) => isCatalogueFoe(combatant[one]));
    if (!field) return combatant;
    const body = combatant[field] as Value;
    return { ...combatant, [field]: { ...body, secrecy: body.secrecy ?? { revealedFields: ["name"] } } };
  };
  const inList = (holder: Value) => ({ ...holder, combatants: (holder.combatants as Value[]).map(conceal) });
  return request.fleets ? { ...request, fleets: (request.fleets as Value[]).map(inList) } : inList(request);
}

const isCatalogueFoe = (body: unknown): boolean => Boolean(body) && !idIn(body);

export function hasCatalogueFoes(request: Value): boolean {
  return lineupIn(request).entrants.some(({ body }) => isCatalogueFoe(body));
}
