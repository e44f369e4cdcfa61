// A browser's game keeps things as a table does. Each has a `record` with its id, and a thing inside another is stored
// as a reference. The server returns each `record` untouched, so the page can find a call's changes in its reply.

export type Value = { [field: string]: unknown };

export function isFields(value: unknown): value is Value {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function idIn(value: unknown): string | undefined {
  return (value as { record?: { id?: string } } | null | undefined)?.record?.id || undefined;
}

function mapParts(value: unknown, change: (part: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([field, part]) => [field, change(part)]));
}

/** Return a thing with each kept thing inside it reduced to a reference. */
export function reduced(value: Value): Value {
  const reduce = (part: unknown): unknown => (idIn(part) ? { record: { id: idIn(part) } } : mapParts(part, reduce));
  return mapParts(value, reduce) as Value;
}

/** Return a thing or a request with each reference inside it filled in. */
export function filled(value: object, find: (id: string) => Value): Value {
  const fill = (part: unknown): unknown => {
    const id = idIn(part);
    if (!id) return mapParts(part, fill);
    const type = (part as Value)["@type"];
    return mapParts(type ? { ...find(id), "@type": type } : find(id), fill);
  };
  return mapParts(value, fill) as Value;
}

/**
 * Return each kept thing in a reply, by id. If a thing is there twice, the outer copy is taken, since the call played
 * that one.
 */
export function keptIn(reply: unknown): Map<string, Value> {
  const found = new Map<string, Value>();
  const waiting = [reply];
  for (const part of waiting) {
    if (typeof part !== "object" || part === null) continue;
    const id = idIn(part);
    if (id && !found.has(id)) found.set(id, part as Value);
    for (const inner of Object.values(part)) waiting.push(inner);
  }
  return found;
}
