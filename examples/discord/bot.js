// DISCORD_TOKEN=... STARKEEPER_URL=http://localhost:8080 node bot.js
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Client, Events, GatewayIntentBits } from "discord.js";
import { answer, commands } from "./commands.js";
import { Starkeeper } from "./starkeeper.js";

const starkeeper = new Starkeeper({ url: process.env.STARKEEPER_URL ?? "http://localhost:8080" });
const seats = new Map(existsSync("seats.json") ? JSON.parse(readFileSync("seats.json", "utf8")) : []);

/** The file holds everyone's keys, so only its owner may read it. */
function saveSeats() {
  writeFileSync("seats.new", JSON.stringify([...seats]), { mode: 0o600 });
  renameSync("seats.new", "seats.json");
}

const bot = new Client({ intents: [GatewayIntentBits.Guilds] });
bot.once(Events.ClientReady, ({ application }) => application.commands.set(commands));
bot.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await answer(interaction, starkeeper, seats).catch(console.error);
  if (interaction.commandName === "join") saveSeats();
});
await bot.login(process.env.DISCORD_TOKEN);
