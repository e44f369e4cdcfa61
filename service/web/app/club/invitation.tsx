// An invitation's link and QR code. On a page at `localhost`, they lead to an address that a phone can use.
import "./club.css";
import { Copy, Share2 } from "lucide";
import { useRef, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Choice } from "../../kit/choices.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { Field, TextField } from "../../kit/fields.tsx";
import { TYPING_PAUSE, useLoad, Waiting } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { dayOf } from "../../kit/words.ts";
import { addressOf, isOnlyHere } from "../address.ts";
import { api } from "../api.ts";
import { remembered } from "../remembered.ts";
import { findPhones } from "./host.ts";
import { OutOfReach, PhoneChecks } from "./phones.tsx";

/** The address that was last typed, for a server that does not know its own. */
const typedAddress = remembered("address", "");

const thisPage = () => `${location.origin}${location.pathname}`;

function pageAt(address: string): string {
  const whole = address.trim().replace(/^(?!https?:\/\/)/i, "http://");
  return `${whole.replace(/\/+$/, "")}/`;
}

export function Invitation({ invitation, onClose }: { invitation: common.Invitation; onClose(): void }) {
  const { name } = invitation;
  return (
    <Dialog title={name ? `Invitation for ${name}` : "Invitation"} onClose={onClose}>
      {isOnlyHere(location.hostname) ? (
        <FromThisComputer invitation={invitation} />
      ) : (
        <Link invitation={invitation} page={thisPage()} />
      )}
    </Dialog>
  );
}

function FromThisComputer({ invitation }: { invitation: common.Invitation }) {
  const loading = useLoad(findPhones, []);
  const [other, setOther] = useState<string>();
  const [wasTyped] = useState(Boolean(typedAddress.value));
  const { reach, addresses = [] } = loading.value ?? {};
  const [likeliest] = addresses;
  const mayBeProxied = !likeliest && reach !== "kept-out";
  const address = other ?? likeliest ?? (mayBeProxied ? typedAddress.value : "");
  const type = (typed: string) => {
    setOther(typed);
    typedAddress.update(() => typed);
  };
  if (!loading.value && !loading.error) return <Waiting />;
  return (
    <>
      <Problem error={loading.error} />
      {loading.value && !likeliest && <OutOfReach phones={loading.value} onChange={loading.retry} />}
      <Link invitation={invitation} page={address.trim() ? pageAt(address) : undefined} />
      {reach !== "kept-out" && (
        <details open={!likeliest && wasTyped}>
          <summary>{likeliest ? "If the phone cannot open it" : "Phones reach it in another way"}</summary>
          <div class="stack">
            {likeliest && <PhoneChecks address={likeliest} />}
            {addresses.length > 1 && (
              <Choice
                label="Try another of this computer's addresses"
                options={addresses.map((value) => ({ value, label: value }))}
                value={address}
                onChange={setOther}
              />
            )}
            <TextField
              label="The address that phones use"
              placeholder={`192.168.1.20:${location.port || 80}`}
              longest={200}
              value={address}
              onChange={type}
            />
          </div>
        </details>
      )}
    </>
  );
}

async function qrCode(text: string, signal: AbortSignal): Promise<string> {
  const source = URL.createObjectURL((await api.call("qrCodes:render", { text }, { signal })).blob);
  signal.addEventListener("abort", () => URL.revokeObjectURL(source));
  return source;
}

function QrCode({ link }: { link: string }) {
  const picture = useLoad((signal) => qrCode(link, signal), [link], TYPING_PAUSE);
  return (
    <>
      <div class="qr-code" aria-busy={!picture.isCurrent}>
        {picture.value && <img class="qr-code" src={picture.value} alt="QR code of the invitation" />}
      </div>
      <Problem error={picture.error} />
    </>
  );
}

/** Shows the link. If no `page` is known that a phone can reach, there is no QR code, since it would not work. */
function Link({ invitation, page }: { invitation: common.Invitation; page: string | undefined }) {
  const { code = "", expireTime } = invitation;
  const link = `${page ?? thisPage()}${addressOf("join", code)}`;
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  // A page on plain HTTP, as on a club's own network, has no `navigator.clipboard`.
  const copy = () => {
    box.current?.select();
    if (document.execCommand("copy")) setCopied(link);
  };
  return (
    <>
      {page && <QrCode link={link} />}
      <Field
        label={page ? "Link" : "Link, for this computer only"}
        help={`It works once, until ${dayOf(expireTime)}, and cannot be shown again.`}
      >
        {(control) => <input {...control} ref={box} class="input" readOnly value={link} />}
      </Field>
      <div class="row">
        <Button look={page ? "primary" : undefined} icon={Copy} onPress={copy}>
          {copied === link ? "Copied" : "Copy the link"}
        </Button>
        {page && "share" in navigator && (
          <Button icon={Share2} onPress={() => navigator.share({ url: link })}>
            Share
          </Button>
        )}
      </div>
    </>
  );
}
