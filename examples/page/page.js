// Serve this folder from any address, such as with `python3 -m http.server`.
import { Starkeeper, StarkeeperError, chatText } from "./starkeeper.js";

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{ url?: string, key?: string, table?: string }} */
let seat = {};
let following = new AbortController();

const client = () =>
  new Starkeeper({
    url: field("url").value,
    ...seat,
    askForDie: ({ sides, purpose, problem }) => prompt(problem ?? `Roll a d${sides} for ${purpose}.`),
  });

/** @param {string} id @param {() => Promise<void>} work */
function button(id, work) {
  field(id).onclick = () =>
    work().catch((error) => {
      field("result").textContent = error instanceof StarkeeperError ? `${error.reason}: ${error.message}` : `${error}`;
    });
}

button("roll", async () => {
  const dice = field("physical").checked ? {} : undefined;
  const { total, trace } = await client().call("dice:roll", { expression: field("expression").value, dice });
  field("result").textContent = chatText(trace, { title: `Total ${total}` });
});

button("print", async () => {
  const characters = [{ name: "Zoë Asher", strong: 3, clever: 1, quick: 2 }];
  const { blob, fileName, warnings } = await client().call("onedice/sheets:print", { characters });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: fileName });
  link.append(`Save ${fileName}`);
  field("result").replaceChildren(link, ...warnings.map((warning) => `\n${warning}`));
});

button("join", async () => {
  const url = field("url").value;
  const code = field("code").value.replace(/.*\//, "").trim(); // An invitation's link ends in its code.
  const guest = { code, name: "Guest" };
  const { key, table } = await new Starkeeper({ url }).call("invitations:accept", guest);
  seat = { url, key, table: table.id };
  following.abort();
  following = new AbortController();
  field("log").replaceChildren();
  const onStatus = (/** @type {string} */ status) => (field("connection").textContent = `${table.name}: ${status}`);
  for await (const event of client().events({ onStatus, signal: following.signal })) {
    const textContent = event.withheld ? "Something secret." : chatText(event.trace) || event.summary;
    field("log").append(Object.assign(document.createElement("li"), { value: event.number, textContent }));
  }
});
