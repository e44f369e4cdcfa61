// Joining a table. The code follows the `#`, so the browser does not send it with the address. Only Join uses it
// up.
import { TicketX } from "lucide";
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { TextField } from "../../kit/fields.tsx";
import { Form } from "../../kit/form.tsx";
import { Empty, Panel, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { addressOf, goInstead } from "../address.ts";
import { api } from "../api.ts";
import { isRefusal } from "../desk/stand-ins.ts";
import type { PageProps } from "../pages.ts";
import { keepSeat, seats } from "../seats.ts";
import { EnterInvitation } from "./enter-invitation.tsx";
import { ROLES, seatWords, thisDevice } from "./members.ts";

export default function Join({ path: [code = ""] }: PageProps) {
  return <Invited key={code} code={code} />;
}

function Invited({ code }: { code: string }) {
  const preview = useLoad((signal) => api.call("invitations:preview", { code }, { signal }), []);
  if (isRefusal(preview.error)) {
    return (
      <Screen title="Invitation">
        <Empty
          icon={TicketX}
          title="This invitation does not work"
          advice="It has been used, has expired, or was not copied whole. Each works once, so ask the Gamekeeper for a new one."
        >
          {seats.value.length > 0 && (
            <LinkButton look="primary" to="#/">
              Tables that you have joined
            </LinkButton>
          )}
          <EnterInvitation />
        </Empty>
      </Screen>
    );
  }
  return (
    <div class="narrow">
      <Screen
        title={preview.value?.tableName ?? "Invitation"}
        about={preview.value && "You are invited to this table."}
      >
        <Loaded from={preview}>{({ invitation }) => <TakeSeat code={code} invitation={invitation} />}</Loaded>
      </Screen>
    </div>
  );
}

function TakeSeat({ code, invitation }: { code: string; invitation: common.Invitation }) {
  const [name, setName] = useState("");
  const join = async () => {
    const request = { code, name: name.trim(), device: thisDevice() };
    const { table, member, key } = await api.call("invitations:accept", request);
    keepSeat(table, member, key);
    goInstead(addressOf("play", member.id));
  };
  return (
    <Panel title="Take a seat">
      <Form verb="Join" isIncomplete={!invitation.name && !name.trim()} onSubmit={join}>
        <div>
          <h3>{seatWords(invitation)}</h3>
          <p class="help">{ROLES.find(({ value }) => value === invitation.role)?.help}</p>
        </div>
        {!invitation.name && (
          <TextField
            label="Your name"
            help="Your own, not your character's."
            longest={200}
            value={name}
            onChange={setName}
          />
        )}
        <p class="muted">This device will remember the table. There is no password.</p>
      </Form>
    </Panel>
  );
}
