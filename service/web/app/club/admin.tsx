// The admin's screens: signing in, the list of tables, and each table's people.
import { useMemo, useState } from "preact/hooks";
import { Starkeeper, StarkeeperError } from "/client/starkeeper.js";
import { Field, Toggle } from "../../kit/fields.tsx";
import { Form } from "../../kit/form.tsx";
import { Panel, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { Problem, Refusal } from "../../kit/problems.tsx";
import { adminKey, keepKeyInTab, rememberAdminKey } from "../admin-key.ts";
import type { PageProps } from "../pages.ts";
import { People } from "./people.tsx";
import { Tables } from "./tables.tsx";

const HOME = { to: "#/", label: "Home" };
const UNKNOWN_KEY = "This server does not know that key. Copy all of it, or make a new one.";
const LOST_KEY = "This server no longer knows your key. It was revoked, or the server's data was lost or replaced.";

const isBadKey = (error: unknown) => error instanceof StarkeeperError && error.reason === "BAD_KEY";

export default function Admin({ path: [tableId] }: PageProps) {
  const key = adminKey();
  return key ? <SignedIn key={key} secret={key} tableId={tableId} /> : <SignIn />;
}

function SignedIn({ secret, tableId }: { secret: string; tableId: string | undefined }) {
  const client = useMemo(() => new Starkeeper({ key: secret, table: tableId }), [secret, tableId]);
  const loading = useLoad((signal) => client.get("tables", {}, { signal }), [client]);
  if (isBadKey(loading.error)) return <SignIn refusal={new Refusal(LOST_KEY)} />;
  return (
    <Loaded from={loading}>
      {({ tables }) => {
        const table = tables.find(({ id }) => id === tableId);
        const back = { to: "#/admin", label: "All tables" };
        if (table) return <People key={table.id} title={table.name} back={back} client={client} manages />;
        return <Tables client={client} tables={tables} reload={loading.retry} />;
      }}
    </Loaded>
  );
}

async function checkKey(key: string): Promise<void> {
  try {
    await new Starkeeper({ key }).get("tables");
  } catch (error) {
    throw isBadKey(error) ? new Refusal(UNKNOWN_KEY) : error;
  }
}

function SignIn({ refusal }: { refusal?: Refusal }) {
  const [typed, setTyped] = useState("");
  const [remembers, setRemembers] = useState(false);
  const key = typed.trim();
  const signIn = async () => {
    await checkKey(key);
    if (remembers) rememberAdminKey(key);
    else keepKeyInTab(key);
  };
  return (
    <div class="narrow">
      <Screen title="Run the club" about="Make tables, and restore access for anyone who has lost it." back={HOME}>
        <Problem error={refusal} />
        <Panel title="Sign in">
          <Form verb="Sign in" isIncomplete={!key} onSubmit={signIn}>
            <Field label="Admin's key">
              {(control) => (
                <input
                  {...control}
                  class="input"
                  type="password"
                  autocomplete="off"
                  value={typed}
                  onInput={(event) => setTyped(event.currentTarget.value)}
                />
              )}
            </Field>
            <Toggle
              label="Remember me in this browser"
              help="Anyone who uses it could then run the club. Otherwise the key is forgotten when this tab closes."
              value={remembers}
              onChange={setRemembers}
            />
          </Form>
        </Panel>
        <Panel title="If you have no key">
          <p>
            <strong>On a new server,</strong> open the link that it printed when it started.
          </p>
          <p>
            <strong>If it has an admin,</strong> they can give you a copy of their key. A browser remembers an admin
            only at the address where they signed in: 127.0.0.1 and localhost count as different addresses.
          </p>
          <p>
            <strong>If the key is lost,</strong> make another with “starkeeper keys create --admin”. A server that is
            started in a terminal prints the whole command.
          </p>
        </Panel>
      </Screen>
    </div>
  );
}
