// A table's members, invitations and devices. Both its members and the admin use this screen.
import { Pencil, Smartphone, UserMinus, UserPlus } from "lucide";
import { useEffect, useState } from "preact/hooks";
import type { common, Starkeeper } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Choice } from "../../kit/choices.tsx";
import { ask, confirm, Dialog } from "../../kit/dialog.tsx";
import { TextField } from "../../kit/fields.tsx";
import { Panel, Screen, Tag } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { clockOf, dayOf, listing } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { forgetSeat } from "../seats.ts";
import { invite, inviteAgain } from "./invitations.tsx";
import { namesById, ROLES, roleWords, toldApart } from "./members.ts";

const MEMBER = "tables/{tableId}/members/{memberId}";
/** In milliseconds: how often the admin's screen asks whether an invitation has been used. */
const ASKING_PAUSE = 3000;

interface PeopleProps {
  title: string;
  back?: { to: string; label: string };
  client: Starkeeper;
  /** Whether the user is a Gamekeeper or the admin. */
  manages: boolean;
  /** The user's own member id, if they have a seat. */
  me?: string;
  /** Changes whenever the people may have. */
  version?: unknown;
  /** The pieces that the user can see, to show who plays each. */
  pieces?: common.Piece[];
}

type Shared = PeopleProps & { reload(): void };

async function peopleAt(client: Starkeeper, manages: boolean, signal: AbortSignal) {
  const [{ members }, { keys }, { invitations }] = await Promise.all([
    client.get("tables/{tableId}/members", {}, { signal }),
    client.get("tables/{tableId}/keys", {}, { signal }),
    manages ? client.get("tables/{tableId}/invitations", {}, { signal }) : { invitations: [] },
  ]);
  return { members, keys, invitations, names: namesById(toldApart(members)) };
}

export function People(props: PeopleProps) {
  const { title, back, client, manages, version } = props;
  const loading = useLoad((signal) => peopleAt(client, manages, signal), [client, manages, version]);
  // The admin has no seat, and so no stream that tells of a newcomer.
  const awaitsNewcomer = !props.me && loading.isCurrent && Boolean(loading.value?.invitations.length);
  useEffect(() => {
    if (!awaitsNewcomer) return;
    const timer = setTimeout(loading.retry, ASKING_PAUSE);
    return () => clearTimeout(timer);
  }, [awaitsNewcomer, loading.value]);
  const shared = { ...props, reload: loading.retry };
  const inviting = manages && (
    <Button look="primary" icon={UserPlus} onPress={() => invite(client).then(loading.retry)}>
      Invite someone
    </Button>
  );
  return (
    <Screen title={title} back={back} actions={inviting}>
      <Loaded from={loading}>
        {({ members, keys, invitations, names }) => (
          <div class="columns">
            <Panel title="Members">
              <ul class="entries">
                {members.map((member) => (
                  <MemberLine
                    key={member.id}
                    {...shared}
                    members={members}
                    member={member}
                    name={names.get(member.id) ?? ""}
                  />
                ))}
              </ul>
              {manages && members.length === 1 && <p class="muted">Invite each player, with a link or a QR code.</p>}
            </Panel>
            <div class="stack">
              {invitations.length > 0 && <Invitations {...shared} invitations={invitations} names={names} />}
              {keys.length > 0 && <Devices {...shared} keys={keys} names={names} />}
            </div>
          </div>
        )}
      </Loaded>
    </Screen>
  );
}

function MemberLine(props: Shared & { members: common.Member[]; member: common.Member; name: string }) {
  const { client, manages, me, pieces = [], members, member, name, reload } = props;
  const isMe = member.id === me;
  const gamekeepers = members.filter(({ role }) => role === "ROLE_GAMEKEEPER");
  const isLastGamekeeper = gamekeepers.length === 1 && gamekeepers.includes(member);
  const played = pieces.filter(({ controllers }) => controllers.includes(member.id)).map((piece) => piece.name);
  const change = async () => {
    const mayChangeRole = manages && !isLastGamekeeper;
    await ask((answer) => <ChangeMember {...{ client, member, name, mayChangeRole }} onClose={() => answer()} />);
    reload();
  };
  const remove = async () => {
    const agreed = isMe
      ? confirm("Give up your seat?", "All your devices are signed out. Your characters stay.", "Give it up")
      : confirm(`Remove ${name}?`, "All their devices are signed out. Their characters stay.", "Remove");
    if (!(await agreed)) return;
    await client.delete(MEMBER, { memberId: member.id });
    notify(isMe ? "You have left the table." : `Removed ${name}.`);
    if (!isMe) return reload();
    goInstead("#/");
    forgetSeat(member.id);
  };
  const deviceWords = isMe ? "Add a device" : "Restore access";
  return (
    <li>
      <div>
        <strong>{name}</strong> <Tag>{roleWords(member.role)}</Tag> {isMe && <Tag tone="accent">You</Tag>}
        {played.length > 0 && <p class="help">Plays {listing(played)}</p>}
      </div>
      {(manages || isMe) && (
        <div class="row">
          <Button
            icon={Smartphone}
            label={`${deviceWords}: ${name}`}
            onPress={() => inviteAgain(client, { ...member, name }, isMe).then(reload)}
          >
            {deviceWords}
          </Button>
          <Button icon={Pencil} label={`Change ${name}`} onPress={change} />
          <Button
            icon={UserMinus}
            label={isMe ? "Give up your seat" : `Remove ${name}`}
            hint={isLastGamekeeper ? "A table needs a Gamekeeper. Make another first." : undefined}
            disabled={isLastGamekeeper}
            onPress={remove}
          />
        </div>
      )}
    </li>
  );
}

function ChangeMember(props: {
  client: Starkeeper;
  member: common.Member;
  name: string;
  mayChangeRole: boolean;
  onClose(): void;
}) {
  const { client, member, mayChangeRole, onClose } = props;
  const [name, setName] = useState(member.name);
  const [role, setRole] = useState(member.role);
  const changes = {
    name: name === member.name ? undefined : name.trim(),
    role: role === member.role ? undefined : role,
  };
  const save = (signal: AbortSignal) => client.update(MEMBER, { memberId: member.id, ...changes }, { signal });
  return (
    <Dialog title={`Change ${props.name}`} verb="Save" isIncomplete={!name.trim()} onSubmit={save} onClose={onClose}>
      <TextField label="Name" longest={200} value={name} onChange={setName} />
      {mayChangeRole && <Choice label="Role" options={ROLES} value={role} onChange={setRole} />}
    </Dialog>
  );
}

type Names = { names: Map<string, string> };

function Invitations({ client, invitations, names, reload }: Shared & Names & { invitations: common.Invitation[] }) {
  const withdraw = async (invitationId: string) => {
    await client.delete("tables/{tableId}/invitations/{invitationId}", { invitationId });
    notify("That invitation no longer works.");
    reload();
  };
  return (
    <Panel title="Unused invitations">
      <ul class="entries">
        {invitations.map(({ id, name, memberId, role, expireTime }) => {
          const whose = names.get(memberId) ?? (name || "Anyone");
          return (
            <li key={id}>
              <div>
                {whose}
                <p class="help">
                  {memberId ? "A new device" : roleWords(role)}, until {dayOf(expireTime)}
                </p>
              </div>
              <Button look="quiet" label={`Withdraw: ${whose}`} onPress={() => withdraw(id)}>
                Withdraw
              </Button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

function Devices({ client, manages, keys, names, reload }: Shared & Names & { keys: common.Key[] }) {
  const shutOut = async (keyId: string, what: string) => {
    if (!(await confirm(`Shut out ${what}?`, "It will need a new invitation to come back.", "Shut it out"))) return;
    await client.delete("tables/{tableId}/keys/{keyId}", { keyId });
    notify(`Shut out ${what}.`);
    reload();
  };
  return (
    <Panel title={manages ? "Devices" : "Your devices"}>
      <ul class="entries">
        {keys.map(({ id, memberId, device, createTime = "", current }) => {
          const what = `${names.get(memberId)}'s ${device || "device"}`;
          return (
            <li key={id}>
              <div>
                {what}
                <p class="help">
                  Joined on {dayOf(createTime)} at {clockOf(createTime)}
                </p>
              </div>
              {current ? (
                <Tag>This device</Tag>
              ) : (
                <Button look="quiet" label={`Shut out ${what}`} onPress={() => shutOut(id, what)}>
                  Shut out
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
