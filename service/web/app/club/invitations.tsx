import { useState } from "preact/hooks";
import type { common, Starkeeper } from "/client/starkeeper.js";
import { Choice } from "../../kit/choices.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import { TextField } from "../../kit/fields.tsx";
import { Invitation } from "./invitation.tsx";
import { ROLES } from "./members.ts";

const INVITATIONS = "tables/{tableId}/invitations";

interface Inviting {
  client: Starkeeper;
  answer(made?: common.Invitation): void;
}

export async function invite(client: Starkeeper): Promise<void> {
  showInvitation(await ask<common.Invitation>((answer) => <NewMember client={client} answer={answer} />));
}

/** Make an invitation for another device of an existing member. */
export async function inviteAgain(client: Starkeeper, member: common.Member, isMe: boolean): Promise<void> {
  showInvitation(await ask<common.Invitation>((answer) => <NewDevice {...{ client, member, isMe, answer }} />));
}

export function showInvitation(invitation: common.Invitation | undefined): void {
  if (invitation) ask((answer) => <Invitation invitation={invitation} onClose={() => answer()} />);
}

function NewMember({ client, answer }: Inviting) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<common.Role>("ROLE_PLAYER");
  const make = async (signal: AbortSignal) =>
    answer(await client.call(INVITATIONS, { name: name.trim(), role }, { signal }));
  return (
    <Dialog title="Invite someone" verb="Make the invitation" onSubmit={make} onClose={() => answer()}>
      <TextField
        label="Their name"
        help="Leave it empty, and they choose."
        longest={200}
        value={name}
        onChange={setName}
      />
      <Choice label="Role" options={ROLES} value={role} onChange={setRole} />
    </Dialog>
  );
}

const REASONS = [
  { value: "lost", label: "A lost phone", help: "The old devices are shut out when the invitation is used." },
  { value: "second", label: "A second device", help: "The others go on working." },
];

function NewDevice({ client, member, isMe, answer }: Inviting & { member: common.Member; isMe: boolean }) {
  const [reason, setReason] = useState(isMe ? "second" : "lost");
  const request = { memberId: member.id, revokeKeys: reason === "lost" };
  const make = async (signal: AbortSignal) => answer(await client.call(INVITATIONS, request, { signal }));
  return (
    <Dialog
      title={`A new device for ${member.name}`}
      verb="Make the invitation"
      onSubmit={make}
      onClose={() => answer()}
    >
      <p>Whoever uses this invitation plays as {member.name}, with the same characters.</p>
      <Choice label="What it is for" options={REASONS} value={reason} onChange={setReason} />
    </Dialog>
  );
}
