// node battle.js [URL]: a battle tracker that knows no rules. It offers what is legal, and sends back what is chosen.
import { createInterface } from "node:readline";
import { Starkeeper, chatText } from "./starkeeper.js";

const starkeeper = new Starkeeper({ url: process.argv[2] ?? "http://localhost:8080" });
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

let reply = await starkeeper.call("onedice/battles:start", {
  combatants: [
    { side: "Traders", ship: { name: "Kestrel", model: "Lone Trader" } },
    { side: "Pirates", ship: { name: "Raider", model: "Basic Medium Military Spaceship", npc: true } },
  ],
  detected: true,
});
console.log(chatText(reply.trace));

while (!reply.turn.over) {
  const { battle, turn, legalActions } = reply;
  console.log(`\n${turn.summary} Give a number, or nothing to let the ship choose.`);
  legalActions.forEach(({ label }, place) => console.log(`${place + 1}. ${label}`));
  const chosen = legalActions[Number((await answers.next()).value) - 1];
  reply = await starkeeper.call(
    "onedice/battles:advance",
    chosen ? { battle, actions: [chosen.action] } : { battle, autoPlay: "AUTO_PLAY_ACTION" },
  );
  console.log(chatText(reply.trace));
}
console.log(`\nThe battle is over. ${reply.turn.summary}`);
await answers.return?.();
process.stdin.destroy();
