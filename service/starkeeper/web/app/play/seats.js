// The tables that this device remembers. A seat is known by its member, so one device can hold two at a table.
import { recall, remember } from "../storage.js";

export const seats = () => recall("seats", []);

export const forgetSeat = (memberId) =>
  remember(
    "seats",
    seats().filter((seat) => seat.memberId !== memberId),
  );

export function keepSeat({ table, member, key }) {
  const seat = {
    tableId: table.id,
    tableName: table.name,
    memberId: member.id,
    name: member.name,
    role: member.role,
    key,
  };
  remember("seats", [seat, ...seats().filter(({ memberId }) => memberId !== member.id)]);
}
