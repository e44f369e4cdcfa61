// Whether phones can reach the server, and what to do if they cannot.
import { Smartphone } from "lucide";
import { Button } from "../../kit/button.tsx";
import { Panel } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { adminKey } from "../admin-key.ts";
import { findPhones, letPhonesIn, type Phones } from "./host.ts";

/** Says what to do when the server has no address that a phone can use. */
export function OutOfReach({ phones, onChange }: { phones: Phones; onChange(): void }) {
  if (phones.reach === "kept-out") return <KeptOut onChange={onChange} />;
  const advice =
    phones.reach === "loopback"
      ? "It was started for this computer alone. Stop it, and start it again with “--host 0.0.0.0”."
      : "It has no address on a local network. Join this computer to the same Wi-Fi as the phones.";
  return (
    <div class="advice stack">
      <p>
        <strong>Phones cannot reach this server.</strong> {advice}
      </p>
      <div>
        <Button onPress={onChange}>Check again</Button>
      </div>
    </div>
  );
}

function KeptOut({ onChange }: { onChange(): void }) {
  return (
    <div class="advice stack">
      <p>
        <strong>Phones cannot reach this server yet.</strong> For now, it answers only this computer.
      </p>
      <div>
        {adminKey() ? (
          <Button look="primary" icon={Smartphone} onPress={() => letPhonesIn(true).then(onChange)}>
            Let phones in
          </Button>
        ) : (
          <Button onPress={onChange}>Check again</Button>
        )}
      </div>
      <p class="help">
        {adminKey()
          ? "Do this on a network that you trust, since nothing is encrypted. If this computer asks about its firewall, allow it."
          : "Ask the admin to open “Run the club”, and press “Let phones in”."}
      </p>
    </div>
  );
}

export function PhoneChecks({ address }: { address: string }) {
  const { port } = new URL(address);
  return (
    <ol class="checks">
      <li>Put the phone on the same Wi-Fi as this computer. A guest network often keeps devices apart.</li>
      <li>Let Python{port && `, or port ${port},`} through this computer's firewall.</li>
      <li>Turn off any VPN, on both.</li>
    </ol>
  );
}

/**
 * The admin's panel. It is left out if the page was reached from another device without letting phones in, as through a
 * proxy.
 */
export function PhonesPanel({ isOnlyHere }: { isOnlyHere: boolean }) {
  const loading = useLoad(findPhones, []);
  if (!isOnlyHere && loading.value?.reach !== "let-in") return null;
  return (
    <Panel title="Phones">
      <Loaded from={loading}>
        {(phones) => {
          const [address] = phones.addresses;
          return (
            <>
              {address ? <InReach address={address} /> : <OutOfReach phones={phones} onChange={loading.retry} />}
              {phones.reach === "let-in" && isOnlyHere && (
                <div>
                  <Button onPress={() => letPhonesIn(false).then(loading.retry)}>Keep phones out</Button>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}

function InReach({ address }: { address: string }) {
  return (
    <>
      <p>
        Phones find this server at <strong>{address}</strong>. Invitations lead there.
      </p>
      <details>
        <summary>If a phone cannot open it</summary>
        <PhoneChecks address={address} />
      </details>
    </>
  );
}
