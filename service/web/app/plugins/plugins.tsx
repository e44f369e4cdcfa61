// How to play this server's tables in Foundry VTT, Owlbear Rodeo and Discord.
import { Copy, MonitorSmartphone, UserPlus } from "lucide";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/button.tsx";
import { copyText } from "../../kit/copying.ts";
import { Field } from "../../kit/fields.tsx";
import { Panel, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { invite, inviteAgain } from "../club/invitations.tsx";
import type { Desk } from "../desk/desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import "./plugins.css";
import { NO_ANSWER } from "../../kit/problems.tsx";
import { foundryObstacle, misplacement, owlbearObstacle } from "./reach.ts";

const FOUNDRY = "plugins/foundry/system.json";
const OWLBEAR = "plugins/owlbear/manifest.json";

/** Return the address that the server writes in its manifests. */
async function serverAddress(signal: AbortSignal): Promise<string> {
  const reply = await fetch(FOUNDRY, { signal }).catch(() => undefined);
  if (!reply?.ok) throw new Refusal(NO_ANSWER);
  const { manifest } = (await reply.json()) as { manifest: string };
  return manifest.slice(0, -FOUNDRY.length - 1);
}

export default function Plugins({ desk }: { desk?: Desk; path: string[] }) {
  return (
    <Screen title="Plugins" about="Play a table of any game in Foundry VTT, Owlbear Rodeo or Discord.">
      <Loaded from={useLoad(serverAddress, [])}>
        {(address) => (
          <>
            <Obstacle words={misplacement(address)} />
            <div class="hosts">
              <Foundry address={address} />
              <Owlbear address={address} />
              <Discord address={address} />
              <Joining desk={desk} />
            </div>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Foundry({ address }: { address: string }) {
  return (
    <Host
      title="Foundry VTT"
      obstacle={foundryObstacle(new URL(address))}
      label="Manifest link"
      text={`${address}/${FOUNDRY}`}
    >
      <li>
        In Foundry 13 or 14, open <strong>Game Systems</strong>, then <strong>Install System</strong>.
      </li>
      <li>
        Paste the link as the <strong>Manifest URL</strong>, and install it.
      </li>
      <li>Create a world with the Starkeeper system, and launch it.</li>
      <li>Everyone pastes their own invitation into the Starkeeper window.</li>
    </Host>
  );
}

function Owlbear({ address }: { address: string }) {
  return (
    <Host
      title="Owlbear Rodeo"
      obstacle={owlbearObstacle(new URL(address))}
      label="Install link"
      text={`${address}/${OWLBEAR}`}
    >
      <li>
        In your Owlbear Rodeo profile, choose <strong>Add Extension</strong>, and paste the link.
      </li>
      <li>Switch Starkeeper on in your room's extensions.</li>
      <li>Everyone opens it from the top of the room, and pastes their own invitation.</li>
    </Host>
  );
}

function Discord({ address }: { address: string }) {
  return (
    <Host title="Discord" label="Command" text={`starkeeper discord --server ${address}`}>
      <li>In Discord's developer portal, make an application, and copy its bot's token.</li>
      <li>
        On a computer that stays on, install Starkeeper with its <code>discord</code> extra. Docker has it already.
      </li>
      <li>
        Run the command there with the token in <code>STARKEEPER_DISCORD_TOKEN</code>, and leave it running.
      </li>
      <li>Open the link that it prints, to add the bot to your Discord server.</li>
      <li>
        In a channel, the Gamekeeper uses <code>/link</code>, and each player <code>/join</code>, with their own
        invitation.
      </li>
    </Host>
  );
}

interface HostProps {
  title: string;
  obstacle?: string | undefined;
  /** What the text to copy is called. */
  label: string;
  text: string;
  /** The steps. */
  children: ComponentChildren;
}

function Host({ title, obstacle, label, text, children }: HostProps) {
  const copy = async () => {
    await copyText(text);
    notify("Copied.");
  };
  return (
    <Panel title={title}>
      <Obstacle words={obstacle} />
      <Field label={label}>
        {(control) => (
          <div class="copyable">
            <input {...control} class="input" readOnly value={text} />
            <Button icon={Copy} label={`Copy the ${label.toLowerCase()}`} onPress={copy} />
          </div>
        )}
      </Field>
      <ol class="install-steps">{children}</ol>
    </Panel>
  );
}

function Obstacle({ words }: { words: string | undefined }) {
  return words ? <p class="problem">{words}</p> : null;
}

function Joining({ desk }: { desk: Desk | undefined }) {
  const table = desk instanceof TableDesk ? desk : undefined;
  return (
    <Panel title="Invitations">
      <p>
        A plugin joins a table as a phone does, with an invitation that works once. Someone who has a seat already makes
        one for themselves, and keeps their characters.
      </p>
      {table ? (
        <div class="row">
          <Button icon={MonitorSmartphone} onPress={() => inviteAgain(table.client, table.member.value, true)}>
            An invitation for me
          </Button>
          {table.isGamekeeper && (
            <Button icon={UserPlus} onPress={() => invite(table.client)}>
              Invite someone
            </Button>
          )}
        </div>
      ) : (
        <p class="muted">Open your table, and then its own Plugins screen, to make one.</p>
      )}
    </Panel>
  );
}
