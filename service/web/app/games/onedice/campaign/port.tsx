import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../../../kit/button.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { Bars, ConditionsExplained, Facts } from "../../../../kit/pieces.tsx";
import { useTools } from "../../../cast/sheet.tsx";
import { type Desk, nameOf } from "../../../desk/desk.ts";
import { Buttons } from "./buttons.tsx";
import { factsUnder, idsInGroup, purseOf } from "./reading.ts";

export function Port({ desk, ship }: { desk: Desk; ship: common.View }) {
  const port = factsUnder(ship, "whereabouts").filter(({ key }) => key === "port");
  const prices = factsUnder(ship, "port-prices");
  const work = idsInGroup(ship, "port");
  // A tool with its own screen, such as Refit, is shown in place of the commands that it replaces.
  const tools = (useTools(desk, ship.recordId).value ?? []).filter(
    (tool) => tool.isFor(ship, desk) && tool.replaces?.some((id) => work.includes(id)),
  );
  const left = work.filter((id) => !tools.some(({ replaces }) => replaces?.includes(id)));
  const purse = purseOf(ship);
  const idle = prices.length
    ? "You can order none of that here. The captain or the engineer orders it, if the purse can pay."
    : `${nameOf(ship)} needs nothing that it can get here.`;
  return (
    <div class="halves">
      <Panel title="The port's work">
        <Facts facts={[...port, ...prices]} />
        {!work.length && <p class="muted">{idle}</p>}
        <Buttons desk={desk} view={ship} ids={left} />
        <div class="row offered">
          {tools.map(({ key, label, icon }) => (
            <LinkButton key={key} icon={icon} to={desk.to("cast", ship.recordId, key)}>
              {label}
            </LinkButton>
          ))}
        </div>
      </Panel>
      <Panel title={nameOf(ship)}>
        {ship.piece && <Bars piece={ship.piece} />}
        {ship.piece && <ConditionsExplained piece={ship.piece} />}
        <Facts facts={[...(purse ? [purse] : []), ...factsUnder(ship, "stores")]} />
        <Buttons desk={desk} view={ship} ids={idsInGroup(ship, "engineering", "sickbay")} />
      </Panel>
    </div>
  );
}
