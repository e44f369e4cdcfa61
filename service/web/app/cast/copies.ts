import { type Desk, nameOf } from "../desk/desk.ts";

/**
 * Return names for copies of something, numbered after those in the cast. A single copy with a new name gets no number.
 */
export function namesForCopies(desk: Desk, name: string, count: number): string[] {
  const numberOf = (other: string) => {
    if (other === name) return 1;
    const ending = other.startsWith(`${name} `) ? other.slice(name.length + 1) : "";
    return /^\d{1,6}$/.test(ending) ? Number(ending) : 0;
  };
  const last = Math.max(0, ...desk.everything.map(nameOf).map(numberOf));
  if (count === 1 && !last) return [name];
  return Array.from({ length: count }, (_, place) => `${name} ${last + place + 1}`);
}
