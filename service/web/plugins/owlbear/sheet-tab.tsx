import { IdCard } from "lucide";
import { Select } from "../../kit/choices.tsx";
import { Empty } from "../../kit/layout.tsx";
import type { Connection } from "../shared/connection.ts";
import type { Link } from "../shared/links.ts";
import type { Aiming } from "../shared/offers.tsx";
import { Sheet } from "../shared/sheet.tsx";
import { keyOf, linkedTokens, subjectsIn } from "./links.ts";
import { LinkField } from "./map-tab.tsx";
import { tokens } from "./room.ts";

/** The sheet that the user has asked for, by its token or by its link. */
export interface Wanted {
  tokenId?: string;
  link?: Link | undefined;
}

interface SheetTabProps {
  connection: Connection;
  wanted: Wanted;
  onWant(wanted: Wanted): void;
  aim: Aiming;
}

export function SheetTab({ connection, wanted, onWant, aim }: SheetTabProps) {
  const subjects = subjectsIn(connection.views.value);
  const all = [...subjects.values()];
  const token = tokens.value.find(({ id }) => id === wanted.tokenId);
  const ofToken = token && linkedTokens(connection).find((one) => one.token === token);
  const own = all.find(({ piece }) => connection.controls(piece)) ?? all[0];
  const subject = ofToken ?? (wanted.link && subjects.get(keyOf(wanted.link))) ?? own;
  if (!subject) {
    return (
      <Empty icon={IdCard} title="No sheets yet" advice="Characters and ships are made on Starkeeper's own page." />
    );
  }
  if (token && !ofToken && connection.isGamekeeper) return <LinkField connection={connection} token={token} />;
  return (
    <>
      {token && !ofToken && <p class="problem">That token has no sheet for you to see.</p>}
      <Select
        label="Whose sheet"
        options={[...subjects].map(([value, { piece }]) => ({ value, label: piece.name }))}
        value={keyOf(subject.link)}
        onChange={(key) => onWant({ link: subjects.get(key)?.link })}
      />
      <Sheet connection={connection} {...subject.link} aim={aim} />
    </>
  );
}
