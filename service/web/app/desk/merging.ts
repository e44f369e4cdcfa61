import { isFields } from "./references.ts";

/** A field that both edits changed, to different values. */
export interface Clash {
  path: string[];
  mine: unknown;
  theirs: unknown;
}

/** Whether two JSON values are equal, whatever the order of their fields. */
export function isSame(one: unknown, other: unknown): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, place) => isSame(item, other[place]));
  }
  if (!isFields(one) || !isFields(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((field) => isSame(one[field], other[field]));
}

/** Merge two edits of one thing. `settle` chooses wherever they clash. A list is never merged item by item. */
export function merged(
  before: unknown,
  mine: unknown,
  theirs: unknown,
  settle: (clash: Clash) => unknown,
  path: string[] = [],
): unknown {
  if (isSame(mine, before) || isSame(mine, theirs)) return theirs;
  if (isSame(theirs, before)) return mine;
  if (!isFields(mine) || !isFields(theirs)) return settle({ path, mine, theirs });
  const earlier = isFields(before) ? before : {};
  const fields = Object.keys({ ...mine, ...theirs });
  return Object.fromEntries(
    fields.map((field) => [field, merged(earlier[field], mine[field], theirs[field], settle, [...path, field])]),
  );
}
