import type { common } from "/client/starkeeper.js";
import { remembered } from "../remembered.ts";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;

/** The paper and the ink of every print from this browser. */
export const pageSetup = remembered<{ paper: common.Paper; inkSaver?: boolean; booklet?: boolean }>("page", {
  paper: LETTER_COUNTRIES.test(navigator.language) ? "PAPER_LETTER" : "PAPER_A4",
});
