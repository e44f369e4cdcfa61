import { Armchair, Copy, KeyRound, Plus } from "lucide";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Starkeeper } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../kit/button.tsx";
import { Choice, Select } from "../../kit/choices.tsx";
import { copyText } from "../../kit/copying.ts";
import { ask, confirm, Dialog } from "../../kit/dialog.tsx";
import { SearchField, TextField } from "../../kit/fields.tsx";
import { Card, Empty, Screen, Tag } from "../../kit/layout.tsx";
import { notify, report } from "../../kit/notify.ts";
import { byName, counted, dayOf, matches } from "../../kit/words.ts";
import { addressOf, go, isOnlyHere } from "../address.ts";
import { adminKey, forgetAdminKey, isAdminKeyRemembered } from "../admin-key.ts";
import { pack } from "../desk/desk.ts";
import type { GameKey } from "../games/games.ts";
import { GAME_KEYS, GAMES } from "../games/games.ts";
import { forgetSeat, keepSeat, seats } from "../seats.ts";
import { BackupsPanel } from "./backups.tsx";
import { showInvitation } from "./invitations.tsx";
import { thisTimeZone } from "./members.ts";
import { PhonesPanel } from "./phones.tsx";

const TABLE = "tables/{tableId}";
const LONG_LIST = 8;

interface Managing {
  client: Starkeeper;
  reload(): void;
}

async function copyKey(): Promise<void> {
  await copyText(adminKey());
  notify("Copied. It signs you in on another device, so keep it as you would a password.");
}

async function signOut(): Promise<void> {
  const consequence =
    "This browser forgets the admin's key. To sign in again you need a copy, or a new key from the server.";
  if (!isAdminKeyRemembered() || (await confirm("Sign out?", consequence, "Sign out"))) forgetAdminKey();
}

export function Tables({ tables, ...managing }: Managing & { tables: common.Table[] }) {
  const [search, setSearch] = useState("");
  const found = tables.filter(({ name }) => matches(search, name));
  found.sort((one, other) => Number(one.archived) - Number(other.archived) || byName(one.name, other.name));
  const make = (
    <Button
      look="primary"
      icon={Plus}
      onPress={() => ask((answer) => <NewTable {...managing} onClose={() => answer()} />)}
    >
      Make a table
    </Button>
  );
  const actions = (
    <>
      {tables.length > 0 && make}
      <Button icon={KeyRound} onPress={copyKey}>
        Copy my key
      </Button>
      <Button onPress={signOut}>Sign out</Button>
    </>
  );
  return (
    <Screen title="The club's tables" back={{ to: "#/", label: "Home" }} actions={actions}>
      {tables.length > LONG_LIST && <SearchField label="Search the tables" value={search} onChange={setSearch} />}
      <div class="grid">
        {found.map((table) => (
          <TableCard key={table.id} table={table} {...managing} />
        ))}
      </div>
      {search && !found.length && <p class="muted">No table matches that search.</p>}
      {!tables.length && (
        <Empty
          icon={Armchair}
          title="There are no tables yet"
          advice="A table keeps one group's people, characters and log."
        >
          {make}
        </Empty>
      )}
      <div class="host-panels">
        <PhonesPanel isOnlyHere={isOnlyHere(location.hostname)} />
        <BackupsPanel />
      </div>
    </Screen>
  );
}

function TableCard({ table, client, reload }: Managing & { table: common.Table }) {
  const { id: tableId, name, archived, createTime, lastEvent } = table;
  const archive = async () => {
    await client.update(TABLE, { tableId, archived: !archived });
    notify(archived ? `Brought ${name} back. Its people can play again.` : `Archived ${name}. It can still be read.`);
    reload();
  };
  const remove = async () => {
    const consequence = "Its people, characters and log go with it. A copy goes to the server's backups first.";
    if (!(await confirm(`Delete ${name}?`, consequence, "Delete the table"))) return;
    const { backup } = await client.delete(TABLE, { tableId });
    for (const seat of seats.value) if (seat.tableId === tableId) forgetSeat(seat.memberId);
    reload();
    ask((answer) => <Deleted name={name} backup={backup} onClose={() => answer()} />);
  };
  const ownSeat = seats.value.find((seat) => seat.tableId === tableId);
  const verb = archived ? "Bring back" : "Archive";
  return (
    <Card title={name} about={`Made on ${dayOf(createTime)} · ${counted(lastEvent, "line")} in its log`}>
      {archived && (
        <div>
          <Tag>Archived</Tag>
        </div>
      )}
      <div class="row">
        {ownSeat && (
          <LinkButton to={addressOf("play", ownSeat.memberId)} label={`Open ${name}`}>
            Open
          </LinkButton>
        )}
        <LinkButton to={addressOf("admin", tableId)} label={`People: ${name}`}>
          People
        </LinkButton>
        <Button look="quiet" label={`${verb} ${name}`} onPress={archive}>
          {verb}
        </Button>
        {archived && (
          <Button look="danger" label={`Delete ${name}`} onPress={remove}>
            Delete
          </Button>
        )}
      </div>
    </Card>
  );
}

function Deleted({ name, backup, onClose }: { name: string; backup: string; onClose(): void }) {
  const command = `starkeeper tables import ${backup}`;
  const [isCopied, setCopied] = useState(false);
  return (
    <Dialog title={`Deleted ${name}`} onClose={onClose}>
      <p>If that was a mistake, run this in a terminal on the server, and then reload this page.</p>
      <p class="advice">
        <code>{command}</code>
      </p>
      <Button icon={Copy} onPress={() => copyText(command).then(() => setCopied(true))}>
        {isCopied ? "Copied" : "Copy the command"}
      </Button>
    </Dialog>
  );
}

const RUNNERS = [
  { value: "me", label: "I do", help: "This device takes the Gamekeeper's seat." },
  { value: "other", label: "Someone else", help: "You get an invitation to pass on, and see none of its secrets." },
];

/** An empty table opens on the game that it has house rules for, or else on OneDice Space. So give it an empty set. */
async function openOn(game: GameKey, client: Starkeeper): Promise<void> {
  if (game !== "onedice") await client.update(TABLE, { options: [pack(`${game}.Options`, {})] });
}

function NewTable({ client, reload, onClose }: Managing & { onClose(): void }) {
  const [name, setName] = useState("");
  const [keeper, setKeeper] = useState("");
  const [runner, setRunner] = useState("me");
  const [game, setGame] = useState<GameKey>("onedice");
  const make = async () => {
    const request = { name: name.trim(), gamekeeperName: keeper.trim(), inviteGamekeeper: runner === "other" };
    const { table, member, key, invitation } = await client.call("tables", { ...request, timeZone: thisTimeZone() });
    if (key && member) {
      keepSeat(table, member, key);
      await openOn(game, new Starkeeper({ key, table: table.id })).catch(report);
      return go(addressOf("play", member.id, "people"));
    }
    reload();
    showInvitation(invitation);
  };
  const games = GAME_KEYS.map((value) => ({ value, label: GAMES[value].name }));
  return (
    <Dialog title="Make a table" verb="Make it" isIncomplete={!name.trim()} onSubmit={make} onClose={onClose}>
      <TextField label="Table's name" placeholder="Tuesday night" longest={200} value={name} onChange={setName} />
      <Choice label="Who runs it" options={RUNNERS} value={runner} onChange={setRunner} />
      {runner === "me" && (
        <Select
          label="Game"
          help="You can still play the other games at this table."
          options={games}
          value={game}
          onChange={setGame}
        />
      )}
      <TextField label="Gamekeeper's name" longest={200} value={keeper} onChange={setKeeper} />
    </Dialog>
  );
}
