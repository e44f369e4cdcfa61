// The API's names, as people say them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `maxHealth` is "Max health". */
export const words = (name) =>
  capital(
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .replace(/_|(?<!\d)-/g, " ")
      .toLowerCase()
      .replace(/\becm\b/, "ECM"),
  );

/** `DIFFICULTY_VERY_DIFFICULT` of the enum `onedice.Difficulty` is "Very difficult". */
export function enumWords(value, type) {
  const prefix = type
    .replace(/.*\./, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toUpperCase();
  return words(value.replace(`${prefix}_`, ""));
}

/** Turn a comment or a message that was written for programmers into one for players. */
export function plain(text = "") {
  return text
    .replace(/ At a table: [^.]*\.$/, "")
    .replace(/ \(rulings? `[^)]*\)/g, "")
    .replace(/\b(if|If) (absent|unspecified)\b/g, "$1 left empty")
    .replace(/\bThe id (or name )?of who/g, "Who")
    .replace(/\bThe id (or name )?of the\b/g, "The")
    .replace(/"[^"]*"|`?\b([a-z]+(?:[A-Z][a-z]+)+)\b`?/g, (quoted, name) => (name ? `“${words(name)}”` : quoted))
    .replace(/`?\b[A-Z]+_([A-Z_]+)\b`?/g, (_, name) => `“${words(name)}”`)
    .replace(/\bTrue if left empty/g, "Usually yes")
    .replace(/`([^`]*)`/g, "“$1”");
}

/** What went wrong, for someone who has never seen an HTTP header. */
export const inPlainWords = ({ reason, message }) =>
  reason === "KEY_NEEDED"
    ? "This server is for its club's members. Join a table on this device, or sign in under Admin, and then come back."
    : plain(message);

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Give each of those who share a `name` their `id` as well. */
export function toldApart(named) {
  const isShared = ({ name }) => named.filter((one) => one.name === name).length > 1;
  return named.map((one) => (isShared(one) ? { ...one, name: `${one.name} (${one.id})` } : one));
}

export const listing = (items) => new Intl.ListFormat("en-GB").format(items);

/** A chance is never rounded to a certainty. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export const SYSTEMS = {
  onedice: "OneDice Space",
  spacerock: "Space Rock",
  serenity: "Serenity",
  adventure: "Adventure System",
  empires: "Empires",
};

/** `onedice.Character` is "OneDice Space character". */
export function kindWords(kind) {
  const [system, name] = kind.split(".");
  return `${SYSTEMS[system]} ${name.startsWith("Star") ? "map" : words(name).toLowerCase()}`;
}

/** What the log calls someone whose name is concealed, such as Stranger 7F3A. */
export function standIn(id, isShip) {
  const token = /^unknown-(.+)/.exec(id)?.[1];
  return token ? `${isShip ? "Contact" : "Stranger"} ${token.toUpperCase()}` : words(id);
}
