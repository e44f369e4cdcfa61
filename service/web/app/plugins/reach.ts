// Whether Foundry VTT and Owlbear Rodeo can use this server's address.
import { isOnlyHere } from "../address.ts";

const PRIVATE_NETWORK =
  /^(10\.[\d.]+|192\.168\.[\d.]+|172\.(1[6-9]|2\d|3[01])\.[\d.]+|[^.]+|.*\.(local|lan|home\.arpa))$/;
const HOW = "The club's volunteer can give Starkeeper a public name and HTTPS: the volunteer's guide says how.";

/** Return a warning if the server's public address is not the one by which this page was reached. */
export function misplacement(believed: string): string | undefined {
  const found = new URL(".", location.href).href.replace(/\/$/, "");
  if (believed === found) return undefined;
  return `These links lead to ${believed}, but you came by ${found}. If yours is the right one, start the server with “--public-url ${found}”.`;
}

export function owlbearObstacle({ protocol, hostname }: URL): string | undefined {
  if (protocol !== "https:") return `This address will not do: Owlbear Rodeo loads extensions only over HTTPS. ${HOW}`;
  if (!isOnlyHere(hostname) && !PRIVATE_NETWORK.test(hostname)) return undefined;
  return `This address will not do: browsers keep Owlbear Rodeo from reaching your own network. ${HOW}`;
}

export function foundryObstacle({ protocol, hostname }: URL): string | undefined {
  if (isOnlyHere(hostname)) {
    return "This address works only on this computer. For players elsewhere, press “Let phones in” under “Run the club”, and open this page by the address that it gives.";
  }
  return protocol === "https:"
    ? undefined
    : `This address is plain HTTP, so it will not do for a Foundry that is on HTTPS. ${HOW}`;
}
