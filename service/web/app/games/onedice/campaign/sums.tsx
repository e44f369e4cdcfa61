import { figure } from "../../../../kit/words.ts";

/** Return `+1,200` or `−300`. */
export function signed(amount: number): string {
  if (amount < 0) return `−${figure(-amount)}`;
  return amount > 0 ? `+${figure(amount)}` : "0";
}

export function Sum({ of }: { of: number }) {
  return <strong class={of < 0 ? "figure loss" : "figure gain"}>{signed(of)}</strong>;
}
