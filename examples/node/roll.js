// node roll.js [URL]
import { Starkeeper, chatText } from "./starkeeper.js";

const starkeeper = new Starkeeper({ url: process.argv[2] ?? "http://localhost:8080" });
const check = await starkeeper.call("onedice/checks:resolve", { ability: 3, skill: 2, target: 8 });
console.log(chatText(check.trace, { title: check.success ? "Success" : "Failure" }));
