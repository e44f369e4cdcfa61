import { TableDesk } from "../desk/table-desk.ts";
import type { SectionProps } from "../sections.ts";
import { People } from "./people.tsx";

export default function PeopleSection({ desk }: SectionProps) {
  if (!(desk instanceof TableDesk)) return null;
  return (
    <People
      title="People"
      client={desk.client}
      manages={desk.isGamekeeper}
      me={desk.member.value.id}
      version={desk.members.value}
      pieces={desk.everything.flatMap(({ piece }) => piece ?? [])}
    />
  );
}
