import type { ComponentChildren } from "preact";
import { Button } from "../../../kit/button.tsx";
import type { Connection } from "../../shared/connection.ts";
import { Join } from "../../shared/join.tsx";
import { StatusLine } from "../../shared/status.tsx";
import { currentSeating, playAt, worldsTable } from "../session.ts";

/** Shows the form for joining a table. Once the user has joined, it shows the connection's status and its children. */
export function Seated({ children }: { children(connection: Connection): ComponentChildren }) {
  const seating = currentSeating.value;
  const connection = seating?.connection.value;
  if (!seating) return null;
  if (!connection) {
    return (
      <div class="window stack">
        <Join seating={seating} name={game.user.name} />
        {game.user.isGM && (
          <p class="help">
            Make a table on{" "}
            <a href={game.system.url ?? undefined} target="_blank" rel="noreferrer">
              Starkeeper's own page
            </a>
            . On its Plugins screen, press “An invitation for me”, and paste that link here.
          </p>
        )}
      </div>
    );
  }
  return (
    <div class="window stack" data-event={connection.events.value.at(-1)?.number}>
      <StatusLine seating={seating} />
      <OtherTable connection={connection} />
      {connection.status.value !== "signed out" && children(connection)}
    </div>
  );
}

function OtherTable({ connection }: { connection: Connection }) {
  const table = connection.table.value;
  if (!table || table.id === worldsTable.value) return null;
  if (!worldsTable.value) return <p class="help">Tokens and chat will begin when the Gamemaster joins too.</p>;
  return (
    <div class="problem stack" role="alert">
      <p>This world plays at another table, so its tokens and chat do not follow {table.name}.</p>
      {game.user.isGM && <Button onPress={() => playAt(table.id)}>Play at {table.name} in this world</Button>}
    </div>
  );
}
