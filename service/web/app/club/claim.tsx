// The first admin's link. Its code follows the `#` and is spent only by the button, so a chat's preview of the link
// cannot spend it.
import { TicketX } from "lucide";
import { useState } from "preact/hooks";
import { Starkeeper, StarkeeperError } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { Form } from "../../kit/form.tsx";
import { Empty, Panel, Screen } from "../../kit/layout.tsx";
import { notify } from "../../kit/notify.ts";
import { goInstead } from "../address.ts";
import { adminKey, rememberAdminKey } from "../admin-key.ts";
import { api } from "../api.ts";
import type { PageProps } from "../pages.ts";
import { thisDevice } from "./members.ts";

/** Whether this device has an admin's key that works. A stored key may be from an earlier server at this address. */
async function isAdminAlready(): Promise<boolean> {
  if (!adminKey()) return false;
  return new Starkeeper({ key: adminKey() }).get("tables").then(
    () => true,
    () => false,
  );
}

export default function Claim({ path: [code = ""] }: PageProps) {
  const [deadCode, setDeadCode] = useState("");
  const claim = async () => {
    try {
      rememberAdminKey((await api.call("admins:claim", { code, device: thisDevice() })).key);
      goInstead("#/admin");
    } catch (error) {
      if (!(error instanceof StarkeeperError && [400, 404].includes(error.code))) throw error;
      if (!(await isAdminAlready())) return setDeadCode(code);
      notify("You are the admin already.");
      goInstead("#/admin");
    }
  };
  if (code === deadCode) return <DeadLink />;
  return (
    <div class="narrow">
      <Screen title="Welcome to Starkeeper" about="This link makes you the admin of a new server.">
        <Panel title="Look after the club">
          <Form verb="Become the admin" onSubmit={claim}>
            <p>The admin makes a table for each group, lets people back in, and keeps the backups.</p>
            <p class="muted">This browser will remember you. There is no password, and the link works once.</p>
          </Form>
        </Panel>
      </Screen>
    </div>
  );
}

function DeadLink() {
  return (
    <Screen title="Welcome to Starkeeper">
      <Empty
        icon={TicketX}
        title="This link does not work"
        advice="The server has an admin already, or the link is over a day old, or it was not copied whole. A server with no admin prints a new one each time it starts."
      >
        <LinkButton look="primary" to="#/admin">
          Run the club
        </LinkButton>
      </Empty>
    </Screen>
  );
}
