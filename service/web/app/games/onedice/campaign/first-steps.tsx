import type { ComponentChildren } from "preact";
import type { common } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../../../kit/button.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { notify } from "../../../../kit/notify.ts";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import { MAP_KINDS } from "../../../desk/map-parts.ts";
import { commandsOf, shownPartyOf } from "../../shared/sheets.ts";
import { Buttons } from "./buttons.tsx";
import { campaignId, factsUnder, purseOf } from "./reading.ts";

async function mapOf(desk: Desk, ship: common.View | null, signal: AbortSignal) {
  return ship && (await desk.read("onedice.Ship", ship.recordId, signal)).position?.mapId;
}

/** Lists what the Gamekeeper still has to set up. */
export function FirstSteps({ desk, ship }: { desk: Desk; ship: common.View | null }) {
  const steps: [string, ComponentChildren][] = [];
  const mapId = useLoad((signal) => mapOf(desk, ship, signal), [ship]).value;
  const add = (label: string) => <LinkButton to={desk.to("cast", "add", "onedice")}>{label}</LinkButton>;
  const hidden = (kind: "onedice.Character" | "onedice.Ship") => desk.all(kind).some(({ piece }) => piece?.hidden);
  const hiddenMap = desk.all(...MAP_KINDS).some(({ recordId, piece }) => recordId === mapId && piece?.hidden);
  const openCast = <LinkButton to={desk.to("cast")}>Open the cast</LinkButton>;
  if (!shownPartyOf(desk, "onedice.Character").length) {
    if (hidden("onedice.Character")) steps.push(["Show the Adventurers to the players, on their sheets.", openCast]);
    else steps.push(["Make the party.", add("Add Adventurers")]);
  }
  if (!ship) {
    if (hidden("onedice.Ship")) steps.push(["Show the party's ship to the players, on its sheet.", openCast]);
    else steps.push(["Give them a ship, to travel and trade in.", add("Add a ship")]);
  }
  if (ship && !purseOf(ship)) {
    steps.push([
      `${nameOf(ship)} needs money, to trade and pay its bills.`,
      <Buttons key="purse" desk={desk} view={ship} ids={["pay-in"]} />,
    ]);
  }
  if (ship && commandsOf(ship, "place").length && !factsUnder(ship, "whereabouts").length) {
    steps.push([
      `Choose where ${nameOf(ship)} starts.`,
      <Buttons key="place" desk={desk} view={ship} ids={["place"]} />,
    ]);
  } else if (!factsUnder(ship, "whereabouts").length) {
    steps.push([
      "Make a map that the players can see, for its worlds and markets.",
      <LinkButton key="map" to={desk.to("map")}>
        Open the map
      </LinkButton>,
    ]);
  }
  if (ship && hiddenMap) {
    steps.push([
      `Show the map to the players. ${nameOf(ship)} flies only by what they know.`,
      <LinkButton key="show" to={desk.to("map")}>
        Open the map
      </LinkButton>,
    ]);
  }
  if (!campaignId(desk)) {
    const begin = async () => notify("It is day 1.", await desk.add([{ kind: "onedice.Campaign", value: {} }]));
    steps.push([
      "Keep the date, so that wounds heal and bills fall due.",
      <Button key="clock" onPress={begin}>
        Start the clock
      </Button>,
    ]);
  }
  if (!steps.length) return null;
  return (
    <Panel title="First steps">
      <ol class="lines steps-left">
        {steps.map(([words, button]) => (
          <li key={words}>
            <p>{words}</p>
            {button}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
