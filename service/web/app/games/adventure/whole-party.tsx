import type { Desk } from "../../desk/desk.ts";
import { ForEveryone } from "../shared/party-commands.tsx";

export default function WholeParty({ desk }: { desk: Desk }) {
  return <ForEveryone desk={desk} kind="adventure.Character" ids={["rest"]} />;
}
