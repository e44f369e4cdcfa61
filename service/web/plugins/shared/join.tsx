import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { TextField } from "../../kit/fields.tsx";
import { Form } from "../../kit/form.tsx";
import { Panel } from "../../kit/layout.tsx";
import type { Invitation, Seating } from "./seat.ts";
import { roleWords } from "./status.tsx";

/** The form for joining a table by an invitation. `name` is the user's name in the host, which it suggests. */
export function Join({ seating, name: hostsName }: { seating: Seating; name: string }) {
  const [link, setLink] = useState("");
  const [name, setName] = useState(hostsName);
  const [invitation, setInvitation] = useState<Invitation>();
  if (!invitation) {
    const look = async () => setInvitation(await seating.preview(link));
    return (
      <Panel title="Join a table">
        <Form key="link" verb="Next" isIncomplete={!link.trim()} onSubmit={look}>
          <TextField
            label="Invitation link"
            help="The Gamekeeper makes one for each person, on Starkeeper's own page. It works once."
            value={link}
            onChange={setLink}
          />
        </Form>
      </Panel>
    );
  }
  const guest = invitation.name || name;
  return (
    <Panel title="Take a seat">
      <Form key="seat" verb="Join" isIncomplete={!guest.trim()} onSubmit={() => seating.join(invitation, guest)}>
        <div>
          <h3>{invitation.tableName}</h3>
          <p class="help">{[invitation.name, roleWords(invitation.tableRole)].filter(Boolean).join(" · ")}</p>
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
      </Form>
      <div>
        <Button look="quiet" onPress={() => setInvitation(undefined)}>
          Use another link
        </Button>
      </div>
    </Panel>
  );
}
