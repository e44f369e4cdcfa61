import { MessageFlags, SlashCommandBuilder } from "discord.js";
import { StarkeeperError, chatText } from "./starkeeper.js";

export const commands = [
  new SlashCommandBuilder()
    .setName("join")
    .setDescription("Take your seat at a table")
    .addStringOption((option) => option.setName("code").setDescription("Your invitation").setRequired(true)),
  new SlashCommandBuilder()
    .setName("roll")
    .setDescription("Roll dice, at your table if you have joined one")
    .addStringOption((option) => option.setName("dice").setDescription("Such as 2d6+1").setRequired(true)),
];

/**
 * @param {import("discord.js").ChatInputCommandInteraction} interaction
 * @param {import("./starkeeper.js").Starkeeper} starkeeper
 * @param {Map<string, { key: string, table: string }>} seats Each person's own key, for each channel.
 */
export async function answer(interaction, starkeeper, seats) {
  const { commandName, options, user } = interaction;
  const who = `${interaction.channelId}/${user.id}`;
  // Discord waits three seconds for a first answer, which a retry would outlast. Only its sender sees a /join.
  await interaction.deferReply(commandName === "join" ? { flags: MessageFlags.Ephemeral } : {});
  let trace;
  try {
    if (commandName === "join") {
      const code = options.getString("code", true).replace(/.*\//, ""); // An invitation's link ends in its code.
      const guest = { code, name: user.displayName, device: "Discord" };
      const { key, table } = await starkeeper.call("invitations:accept", guest);
      seats.set(who, { key, table: table.id });
      trace = { lines: [`You have a seat at ${table.name}.`] };
    } else {
      const request = { expression: options.getString("dice", true) };
      trace = (await starkeeper.with(seats.get(who) ?? {}).call("dice:roll", request, { requestId: interaction.id })).trace;
    }
  } catch (error) {
    if (!(error instanceof StarkeeperError)) throw error;
    trace = { lines: [error.message] };
  }
  await interaction.editReply({ content: chatText(trace, { format: "discord" }), allowedMentions: { parse: [] } });
}
