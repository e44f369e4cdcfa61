import { api } from "./api.js";
import { h } from "./ui/dom.js";
import { banner, hint, panel } from "./ui/widgets.js";

export default async function page() {
  const { systems, version } = await api.get("systems");
  const game = ({ name, description, credit }) => panel(name, h("p", {}, description), hint(credit));
  return h("div", {}, banner(`Starkeeper ${version}`, "Games and credits"), h("div.columns", {}, systems.map(game)));
}
