// The seats that this device holds at tables. A seat is identified by its member, so a device can hold two at one
// table.
import type { common } from "/client/starkeeper.js";
import { addressOf } from "./address.ts";
import { askToKeep, forgetDrafts, remembered } from "./remembered.ts";

export interface Seat {
  tableId: string;
  tableName: string;
  memberId: string;
  name: string;
  role: common.Role;
  key: string;
}

export const seats = remembered<Seat[]>("seats", []);

export function keepSeat(table: common.Table, member: common.Member, key: string): void {
  const seat = {
    tableId: table.id,
    tableName: table.name,
    memberId: member.id,
    name: member.name,
    role: member.role,
    key,
  };
  seats.update((before) => [seat, ...before.filter(({ memberId }) => memberId !== member.id)]);
  askToKeep();
}

export function forgetSeat(memberId: string): void {
  seats.update((before) => before.filter((seat) => seat.memberId !== memberId));
  forgetDrafts(addressOf("play", memberId));
}
