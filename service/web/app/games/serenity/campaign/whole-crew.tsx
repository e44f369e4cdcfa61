import type { Desk } from "../../../desk/desk.ts";
import { ForEveryone } from "../../shared/party-commands.tsx";

export default function WholeCrew({ desk }: { desk: Desk }) {
  return (
    <ForEveryone desk={desk} kind="serenity.Character" ids={["crew-rest", "crew-mend", "crew-award", "crew-refill"]} />
  );
}
