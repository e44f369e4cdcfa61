// The character builder's draft, and the calls that turn it into an Adventurer.
import { type onedice, StarkeeperError } from "/client/starkeeper.js";
import type { Desk } from "../../../desk/desk.ts";
import { type Catalogue, takesJob } from "./catalogue.ts";
import type { Purchase } from "./market.tsx";
import { type Points, specialitiesIn, spentOnly } from "./spending.tsx";
import { ABILITIES, type AbilityName } from "./words.ts";

export const BLANK = {
  species: "Human",
  highGravityNative: false,
  abilities: {} as onedice.Scores,
  job: "",
  jobChoice: "",
  skills: {} as Points,
  weapon: "",
  outfit: "",
  /** The face of the die for starting money, or 0 until it is rolled. Changing the job does not roll it again. */
  die: 0,
  purchases: [] as Purchase[],
  name: "",
  notes: "",
  allowIllegal: false,
};

export type Build = typeof BLANK;

export interface Built {
  allowance: onedice.Allowance;
  /** The Adventurer so far, even if illegal, without their purchases. */
  character: onedice.Character | undefined;
  /** The server's refusal, which lists every rule that the build breaks. */
  fault: StarkeeperError | undefined;
  /** The finished Adventurer, if the build is legal or the rules are waived. */
  finished: onedice.Character | undefined;
}

/** Return the abilities as chosen, each within what the species allows. */
export function scoresOf({ abilities }: Build, { least, most }: onedice.Allowance): Record<AbilityName, number> {
  const within = (name: AbilityName) => Math.min(Math.max(abilities[name] ?? 0, least?.[name] ?? 0), most?.[name] ?? 0);
  return Object.fromEntries(ABILITIES.map((name) => [name, within(name)])) as Record<AbilityName, number>;
}

export async function workOut(desk: Desk, build: Build, catalogue: Catalogue, signal: AbortSignal): Promise<Built> {
  const { abilities: _, die, purchases, allowIllegal, ...chosen } = build;
  const hasJob = takesJob(catalogue.species.find(({ name }) => name === build.species));
  const basis = { species: build.species, job: hasJob ? build.job : "", jobChoice: hasJob ? build.jobChoice : "" };
  const allowanceWith = async (psi: number) => {
    const request = { ...basis, psi, specialities: specialitiesIn(build.skills) };
    return (await desk.tryOut("onedice/buildChoices:list", request, signal)).allowance;
  };
  const withoutPsi = await allowanceWith(0);
  const scores = scoresOf(build, withoutPsi);
  // Taking Psi can give another point and raise the minimums. Keep the old minimums, so that Psi can be given up again.
  const allowance = scores.psi ? { ...(await allowanceWith(scores.psi)), least: withoutPsi.least } : withoutPsi;

  const money = die ? { rollCredits: true, dice: { faces: [die] } } : {};
  const choices = { ...chosen, ...basis, ...scores, ...money, skills: spentOnly(build.skills) };
  const shopping = { purchases: die ? purchases.filter(({ quantity }) => quantity) : [] };
  const attempt = async (more: object): Promise<{ character?: onedice.Character; fault?: StarkeeperError }> => {
    try {
      return await desk.tryOut("onedice/characters:build", { ...choices, ...more }, signal);
    } catch (fault) {
      if (fault instanceof StarkeeperError && fault.code === 400) return { fault };
      throw fault;
    }
  };
  const [loose, strict, waived] = await Promise.all([
    attempt({ allowIllegal: true }),
    attempt(shopping),
    allowIllegal ? attempt({ ...shopping, allowIllegal }) : undefined,
  ]);
  return { allowance, character: loose.character, fault: strict.fault, finished: (waived ?? strict).character };
}
