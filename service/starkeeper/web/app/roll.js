import { roller } from "./game/roller.js";
import { workbook } from "./prepare/workbook.js";
import { h } from "./ui/dom.js";
import { banner, panel } from "./ui/widgets.js";

export default () =>
  h("div", {}, banner("Five games  //  Roll", "See the odds, then roll"), panel("Roll", roller(workbook)));
