// Giving each of a ship's departments to someone at the table.
import { Users } from "lucide";
import { useState } from "preact/hooks";
import type { spacerock } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../../kit/button.tsx";
import { Select } from "../../../kit/choices.tsx";
import { Card, Empty, Screen } from "../../../kit/layout.tsx";
import { Loaded } from "../../../kit/load.tsx";
import { notify, type Outcome } from "../../../kit/notify.ts";
import { wordsFor } from "../../../kit/problems.tsx";
import { listing } from "../../../kit/words.ts";
import { backToSheet } from "../../cast/sheet.tsx";
import { namesById } from "../../club/members.ts";
import { ref } from "../../desk/desk.ts";
import { saveEdit } from "../../desk/editing.tsx";
import { TableDesk } from "../../desk/table-desk.ts";
import { useSheet } from "../shared/sheets.ts";
import type { ToolProps } from "../things.ts";
import { DEPARTMENTS, SHIP } from "./shipyard.ts";

export default function Departments({ desk, id }: ToolProps) {
  const loading = useSheet(desk, SHIP, id);
  const about =
    "A player gives the orders for their own seat. Whoever controls the ship gives them for the other seats.";
  return (
    <Screen title="Departments" about={about} back={backToSheet(desk, id)}>
      <Loaded from={loading}>{(ship) => desk instanceof TableDesk && <Seats desk={desk} id={id} ship={ship} />}</Loaded>
    </Screen>
  );
}

function playersAt(desk: TableDesk): Map<string, string> {
  return namesById(desk.members.value.filter(({ role }) => role === "ROLE_PLAYER"));
}

function Seats({ desk, id, ship }: { desk: TableDesk; id: string; ship: spacerock.Ship }) {
  const players = playersAt(desk);
  if (!players.size) {
    return (
      <Empty icon={Users} title="No players have joined" advice="Invite them first, and then give each a department.">
        <LinkButton look="primary" to={desk.to("people")}>
          Invite players
        </LinkButton>
      </Empty>
    );
  }
  const crew = ship.crew ?? [];
  const spare = crew.filter(({ department }) => !DEPARTMENTS.some(({ value }) => value === department));
  const show = async () => {
    const shown = { recordId: id, visibility: "VISIBILITY_PUBLIC" } as const;
    const record = await desk.client.update("tables/{tableId}/records/{recordId}", shown);
    notify("The players can see the ship.", { undo: desk.undoOf(record) });
  };
  const seatOf = (member: spacerock.CrewMember) => (
    <Seat
      key={member.id}
      label={`Who plays ${member.name}`}
      players={players}
      holders={member.controllers ?? []}
      give={(controllers) => desk.call("spacerock/crews:assign", { ship: ref(id), crew: member.id, controllers })}
    />
  );
  const bringAboard = (department: spacerock.Department, controllers: string[]) => {
    const member = { name: players.get(controllers[0] ?? ""), department, controllers };
    return saveEdit(desk, SHIP, id, ship, { ...ship, crew: [...crew, member] });
  };
  return (
    <>
      {ship.secrecy && (
        <div class="banner row spread">
          <p>Players cannot work a department until the ship is shown to them.</p>
          <Button onPress={show}>Show the ship</Button>
        </div>
      )}
      <div class="grid">
        {DEPARTMENTS.map(({ value, label, help }) => {
          const members = crew.filter(({ department }) => department === value);
          return (
            <Card key={value} title={label} about={help}>
              {members.map(seatOf)}
              {!members.length && (
                <Seat
                  label={`Who takes ${label}`}
                  help="The seat is empty. They join the crew under their own name."
                  players={players}
                  holders={[]}
                  give={(controllers) => bringAboard(value, controllers)}
                />
              )}
            </Card>
          );
        })}
      </div>
      {spare.length > 0 && (
        <details>
          <summary>Crew with no department ({spare.length})</summary>
          <div class="grid">{spare.map(seatOf)}</div>
        </details>
      )}
      <div>
        <LinkButton to={desk.to("cast", id, "edit", "crew")}>Change the crew</LinkButton>
      </div>
    </>
  );
}

interface SeatProps {
  label: string;
  help?: string;
  /** Their names, by id. */
  players: Map<string, string>;
  holders: string[];
  give(controllers: string[]): Promise<Outcome>;
}

function Seat({ label, help, players, holders, give }: SeatProps) {
  const [problem, setProblem] = useState<string>();
  const present = holders.filter((holder) => players.has(holder));
  const namesOf = (ids: string[]) => listing(ids.map((one) => players.get(one) ?? "")) || "No player";
  const choices = [[], ...[...players.keys()].map((one) => [one]), ...(present.length > 1 ? [present] : [])];
  const choose = async (value: string) => {
    const controllers = value.split(",").filter(Boolean);
    try {
      notify(`${namesOf(controllers)} has that seat now.`, await give(controllers));
      setProblem(undefined);
    } catch (error) {
      setProblem(wordsFor(error));
    }
  };
  return (
    <Select
      label={label}
      help={help}
      problem={problem}
      options={choices.map((ids) => ({ value: ids.join(), label: namesOf(ids) }))}
      value={present.join()}
      onChange={choose}
    />
  );
}
