import { Ticket } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { TextField } from "../../kit/fields.tsx";
import { addressOf, go } from "../address.ts";

/** A button for pasting an invitation's link, for someone who could not tap or scan it. */
export function EnterInvitation({ look }: { look?: "primary" }) {
  const [link, setLink] = useState<string>();
  const code = link?.match(/\/join\/([\w-]+)/)?.[1] ?? link?.trim();
  return (
    <>
      <Button look={look} icon={Ticket} onPress={() => setLink("")}>
        Enter an invitation
      </Button>
      {link !== undefined && (
        <Dialog
          title="Enter an invitation"
          verb="Open it"
          isIncomplete={!code}
          onSubmit={() => go(addressOf("join", code ?? ""))}
          onClose={() => setLink(undefined)}
        >
          <TextField label="The link that you were sent" autofocus longest={500} value={link} onChange={setLink} />
        </Dialog>
      )}
    </>
  );
}
