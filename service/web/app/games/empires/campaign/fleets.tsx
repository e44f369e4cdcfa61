import { Flag, Pencil, Plus, Rocket } from "lucide";
import type { VNode } from "preact";
import type { empires } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../../../kit/button.tsx";
import { ask } from "../../../../kit/dialog.tsx";
import { Card, Empty, Panel, Tag } from "../../../../kit/layout.tsx";
import { Bars, Conditions } from "../../../../kit/pieces.tsx";
import { counted, figure } from "../../../../kit/words.ts";
import type { Desk } from "../../../desk/desk.ts";
import { TableDesk } from "../../../desk/table-desk.ts";
import { EmpireForm } from "../empire-form.tsx";
import { fleetsOf, idOf, isIntact, type Power, type Realm } from "../realm.tsx";
import { troopsInWords } from "../troops.tsx";
import { Journey, Organise, Repair, Share } from "./fleet-forms.tsx";

/** Return a button's handler that opens a dialog. */
const opens = (form: (close: () => void) => VNode) => () => void ask((answer) => form(() => answer()));

export function Fleets({ realm }: { realm: Realm }) {
  const { desk, powers, ships } = realm;
  const strays = ships.filter(({ empire }) => !empire);
  const found = desk.mayManage && (
    <Button
      look={powers.length ? undefined : "primary"}
      icon={Flag}
      onPress={opens((close) => <EmpireForm realm={realm} onClose={close} />)}
    >
      Found an empire
    </Button>
  );
  const advice = desk.isGamekeeper
    ? "Found one for each side. Then give it ships, and gather them into fleets."
    : "The referee founds them, and shows you yours.";
  return (
    <>
      {powers.map((power) => (
        <Empire key={power.name} realm={realm} power={power} />
      ))}
      {powers.length ? (
        <div>{found}</div>
      ) : (
        <Empty icon={Flag} title="There are no empires yet" advice={advice}>
          {found}
        </Empty>
      )}
      {strays.length > 0 && (
        <Panel title={desk.isGamekeeper ? "Ships of no empire" : "Other ships"}>
          {desk.mayManage && <p class="muted">To give these to an empire, form a fleet there and tick them.</p>}
          <Ships desk={desk} ships={strays} />
        </Panel>
      )}
    </>
  );
}

function Empire({ realm, power }: { realm: Realm; power: Power }) {
  const { desk } = realm;
  const { name, empire, ships } = power;
  const id = empire && idOf(empire);
  const facts = [
    empire?.government,
    counted(ships.filter(isIntact).length, "ship"),
    empire?.income !== undefined && `Income ${figure(empire.income)}`,
  ];
  const rename = desk.mayManage && (
    <Button
      look="quiet"
      icon={Pencil}
      label={`Name and government: ${name}`}
      onPress={opens((close) => <EmpireForm realm={realm} power={power} onClose={close} />)}
    />
  );
  return (
    <Panel title={name} actions={rename}>
      <div class="row spread">
        <p>
          {facts.filter(Boolean).join(" · ")}{" "}
          {desk instanceof TableDesk && empire?.secrecy?.hidden && <Tag>Hidden from players</Tag>}
        </p>
        <div class="row">
          {desk.mayAct && (
            <LinkButton
              icon={Rocket}
              label={`Add ships to ${name}`}
              to={desk.to("cast", "add", "empires", "catalogue", name)}
            >
              Add ships
            </LinkButton>
          )}
          {desk.mayManage && realm.ships.length > 0 && (
            <Button
              icon={Plus}
              label={`Form a fleet for ${name}`}
              onPress={opens((close) => <Organise realm={realm} power={power} fleet="" onClose={close} />)}
            >
              Form a fleet
            </Button>
          )}
        </div>
      </div>
      {[...fleetsOf(power), ""].map((fleet) => (
        <Fleet key={fleet} realm={realm} power={power} fleet={fleet} />
      ))}
      {id && (
        <div class="fleet stack">
          {empire.armies?.map((army) => (
            <p key={army.name}>
              <strong>{army.name}:</strong> {troopsInWords(army.units)}
            </p>
          ))}
          <div class="row fleet-actions">
            {desk.mayManage &&
              ["Income", "Technology", "Armies"].map((part) => (
                <LinkButton
                  key={part}
                  look="quiet"
                  label={`${part} of ${name}`}
                  to={desk.to("cast", id, "edit", part.toLowerCase())}
                >
                  {part}
                </LinkButton>
              ))}
            <LinkButton look="quiet" label={`Sheet of ${name}`} to={desk.to("cast", id)}>
              Sheet
            </LinkButton>
          </div>
        </div>
      )}
    </Panel>
  );
}

function Fleet({ realm, power, fleet }: { realm: Realm; power: Power; fleet: string }) {
  const { desk } = realm;
  const ships = power.ships.filter((ship) => (ship.fleet ?? "") === fleet);
  if (!ships.length) return null;
  const title = fleet || "In no fleet";
  const isAllHidden = ships.every(({ secrecy }) => secrecy?.hidden);
  const intact = { desk, title: fleet || power.name, ships: ships.filter(isIntact) };
  const action = (words: string, form: (close: () => void) => VNode) => (
    <Button look="quiet" label={`${words}: ${title}`} onPress={opens(form)}>
      {words}
    </Button>
  );
  return (
    <div class="fleet stack">
      <div class="row spread">
        <h3>
          {title} {isAllHidden && <Tag>Hidden from players</Tag>}
        </h3>
        <div class="row fleet-actions">
          {desk.mayManage &&
            fleet &&
            action("Change", (close) => <Organise realm={realm} power={power} fleet={fleet} onClose={close} />)}
          {fleet && intact.ships.length > 0 && action("Travel", (close) => <Journey {...intact} onClose={close} />)}
          {desk.mayManage &&
            intact.ships.length > 0 &&
            action("Repair", (close) => <Repair {...intact} onClose={close} />)}
          {desk.mayManage &&
            desk instanceof TableDesk &&
            action("Players", (close) => <Share desk={desk} title={intact.title} ships={ships} onClose={close} />)}
        </div>
      </div>
      <Ships desk={desk} ships={ships} isAllHidden={isAllHidden} />
    </div>
  );
}

/** A card for each ship. If all of them are hidden, the fleet's heading says so and the cards do not. */
function Ships({ desk, ships, isAllHidden }: { desk: Desk; ships: empires.Ship[]; isAllHidden?: boolean }) {
  return (
    <div class="fleet-ships">
      {ships.map((ship) => {
        const piece = desk.views.value.get(idOf(ship))?.piece;
        if (!piece) return null;
        const bars = piece.bars.slice(0, 1).map((bar) => ({ ...bar, label: "Boxes" }));
        return (
          <Card
            key={piece.id}
            title={piece.name}
            about={ship.orbitalBase ? "Base" : ship.hull}
            to={desk.to("cast", idOf(ship))}
          >
            <Bars piece={{ ...piece, bars }} />
            <Conditions piece={isAllHidden ? { ...piece, hidden: false, concealed: false } : piece} />
          </Card>
        );
      })}
    </div>
  );
}
