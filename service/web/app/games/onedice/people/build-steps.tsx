// The fields of each step of the character builder.
import { Dices } from "lucide";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Choice } from "../../../../kit/choices.tsx";
import { Stepper, TextField, Toggle } from "../../../../kit/fields.tsx";
import { faultIn } from "../../../../kit/problems.tsx";
import { capitalised, counted, listing } from "../../../../kit/words.ts";
import type { Desk } from "../../../desk/desk.ts";
import { type Build, type Built, scoresOf } from "./building.ts";
import { type Catalogue, takesJob, useWares } from "./catalogue.ts";
import { Basket, Shelves, type useBasket } from "./market.tsx";
import { isPower, totalOf } from "./spending.tsx";
import { ABILITIES, ABILITY_HELP, credits, figuresOf, ranks, sentences } from "./words.ts";

interface Props {
  desk: Desk;
  build: Build;
  built: Built;
  catalogue: Catalogue;
  change(part: Partial<Build>): void;
}

function speciesHelp(species: onedice.Species): string {
  const { description, skills, extraAbilityPoints: extra, traits, weapons, droid } = species;
  return sentences(
    description,
    Object.keys(skills ?? {}).length > 0 && `Starts with ${ranks(skills)}.`,
    extra > 0 && !droid && `Has ${counted(extra, "more Ability Point")}.`,
    weapons?.length > 0 && `Armed with ${listing(weapons.map(({ name }) => name))}.`,
    !takesJob(species) && "Takes no job.",
    species.bornPsionic && "Born with Psi.",
    traits?.noPsi && "Never has Psi.",
    traits?.stuntPointCap !== undefined && `At most ${counted(traits.stuntPointCap, "Stunt Point")}.`,
  );
}

export function Species({ build, built, catalogue, change }: Props) {
  return (
    <>
      <Choice
        label="Their species"
        help="Stunt Points are spent in play for a second try or a lucky escape. A human has the most."
        options={catalogue.species.map((one) => ({ value: one.name, label: one.name, help: speciesHelp(one) }))}
        value={build.species}
        problem={faultIn(built.fault, "species")}
        onChange={(species) => change({ species })}
      />
      <Toggle
        label="Grew up in high gravity"
        help="It does not hamper them, and they are stronger and faster anywhere lighter."
        value={build.highGravityNative}
        onChange={(highGravityNative) => change({ highGravityNative })}
      />
    </>
  );
}

export function Abilities({ build, built: { allowance, fault, character }, change }: Props) {
  const scores = scoresOf(build, allowance);
  const left = allowance.abilityPoints - totalOf(scores);
  const { maxHealth, defence, move } = character ?? {};
  return (
    <>
      {ABILITIES.filter((name) => allowance.most?.[name]).map((name) => {
        const least = allowance.least?.[name] ?? 0;
        const most = allowance.most?.[name] ?? 0;
        const span = least === most ? `${build.species} starts at ${least}.` : `From ${least} to ${most}.`;
        return (
          <Stepper
            key={name}
            label={capitalised(name)}
            help={sentences(ABILITY_HELP[name], span)}
            problem={faultIn(fault, name)}
            value={scores[name]}
            min={least}
            max={Math.min(most, scores[name] + Math.max(left, 0))}
            onChange={(score) => change({ abilities: { ...build.abilities, [name]: score } })}
          />
        );
      })}
      {character && <strong role="status">That gives {figuresOf({ maxHealth, defence, move })}</strong>}
      <p class="help">
        Health is the harm that they can take. Defence is what an attack must beat, and follows the better of Strong and
        Quick. Move is metres in a round.
      </p>
    </>
  );
}

export function Job({ build, built, catalogue, change }: Props) {
  if (!takesJob(catalogue.species.find(({ name }) => name === build.species))) {
    return <p>{build.species} has skills of its own in place of a job, so there is nothing to choose here.</p>;
  }
  const powers = catalogue.skills.filter(isPower).map(({ name }) => name);
  const help = ({ skills = [], otherSkills = [], wealth, psiChoices, seniorCrew }: onedice.Job) =>
    sentences(
      `${listing(skills)}${otherSkills.length ? `; or else ${listing(otherSkills)}` : ""}.`,
      psiChoices > 0 && `Also ${counted(psiChoices, "power")} of your choice.`,
      (psiChoices > 0 || skills.some((skill) => powers.includes(skill))) && "Needs Psi.",
      seniorCrew && "Senior crew of a starship.",
      wealth !== undefined && `One die × ${credits(wealth)}.`,
    );
  const { skills = [], otherSkills = [] } = catalogue.jobs.find(({ name }) => name === build.job) ?? {};
  const other = otherSkills.find((skill) => !skills.includes(skill));
  return (
    <>
      <Choice
        label="Their job"
        options={catalogue.jobs.map((job) => ({ value: job.name, label: job.name, help: help(job) }))}
        value={build.job}
        problem={built.character?.job ? faultIn(built.fault, "job") : undefined}
        onChange={(job) => change({ job, jobChoice: "" })}
      />
      {other && (
        <Choice
          label="Which skills it taught them"
          options={[
            { value: "", label: listing(skills) },
            { value: other, label: listing(otherSkills) },
          ]}
          value={build.jobChoice}
          onChange={(jobChoice) => change({ jobChoice })}
        />
      )}
    </>
  );
}

export function Kit(props: Props & { basket: ReturnType<typeof useBasket> }) {
  const { desk, build, built, catalogue, change, basket } = props;
  const wares = useWares(desk).filter(({ whyNot }) => !whyNot);
  const job = catalogue.jobs.find(({ name }) => name === built.character?.job);
  const free = (category: string, suited: string | undefined) => {
    const isSuited = ({ name }: onedice.Ware) => name === suited;
    const offered = [...wares.filter(isSuited), ...wares.filter((one) => one.category === category && !isSuited(one))];
    const helpFor = (ware: onedice.Ware) => sentences(isSuited(ware) && "Suits their job.", ware.effect);
    return [
      { value: "", label: "None" },
      ...offered.map((one) => ({ value: one.name, label: one.name, help: helpFor(one) })),
    ];
  };
  const roll = async () => {
    const request = { allowIllegal: true, rollCredits: true, dice: desk.diceFor() };
    const { trace } = await desk.tryOut("onedice/characters:build", request);
    change({ die: trace.rolls[0]?.face ?? 0 });
  };
  const onChange = (purchases: Build["purchases"]) => change({ purchases });
  return (
    <>
      {build.die ? (
        <p role="status">
          The die shows {build.die}, so they start with {counted(basket.purse, "credit")}. The shop is below.
        </p>
      ) : (
        <div>
          <Button icon={Dices} onPress={roll}>
            Roll for money
          </Button>
        </div>
      )}
      <Choice
        label="Free weapon"
        help="Each is rolled with the skill that it names. Damage is added to a hit."
        options={free("Weapon", job?.weapon)}
        value={build.weapon}
        problem={faultIn(built.fault, "weapon")}
        onChange={(weapon) => change({ weapon })}
      />
      <Choice
        label="Free outfit"
        options={free("Clothing", job?.outfit)}
        value={build.outfit}
        problem={faultIn(built.fault, "outfit")}
        onChange={(outfit) => change({ outfit })}
      />
      {Boolean(build.die) && (
        <>
          <h3>Shop</h3>
          <Shelves basket={basket} onChange={onChange} />
          <h3>Basket</h3>
          <Basket basket={basket} onChange={onChange} />
        </>
      )}
    </>
  );
}

export function Naming({ desk, build, built, change }: Props) {
  return (
    <>
      <TextField label="Name" longest={200} value={build.name} onChange={(name) => change({ name })} />
      <TextField
        label="Notes"
        help="Looks, past and plans. They go on the sheet."
        rows={5}
        longest={20000}
        value={build.notes}
        onChange={(notes) => change({ notes })}
      />
      {desk.isGamekeeper && (built.fault || build.allowIllegal) && (
        <Toggle
          label="Waive the rules"
          help="As Gamekeeper, you may keep an Adventurer whose points, job or kit break them."
          value={build.allowIllegal}
          onChange={(allowIllegal) => change({ allowIllegal })}
        />
      )}
    </>
  );
}
