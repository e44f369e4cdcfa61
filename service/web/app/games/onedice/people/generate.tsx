import type { onedice } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { Stepper } from "../../../../kit/fields.tsx";
import { useLoad } from "../../../../kit/load.tsx";
import { listing } from "../../../../kit/words.ts";
import { useRolledDraft } from "../../../cast/draft.tsx";
import { Generator } from "../../shared/generator.tsx";
import type { MakerProps } from "../../things.ts";
import { takesJob, useCatalogue, useHighestLevel } from "./catalogue.ts";
import { namesOf, ranks } from "./words.ts";

export default function Generate({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "onedice/generate", { name: "", job: "", species: "", level: 1, npc: false });
  const { species, level, npc, seed } = draft.value;
  const { jobs = [], species: peoples = [] } = useCatalogue(desk).value ?? {};
  const highest = useHighestLevel(desk);
  const people = peoples.find((one) => one.name === species);
  const job = takesJob(people) ? draft.value.job : "";
  const skills = jobs.find((one) => one.name === job)?.skills;
  const rolled = useLoad(
    (signal) => desk.tryOut("onedice/characters:generate", { job, species, level, npc, dice: draft.dice }, signal),
    [job, species, level, npc, seed],
  );
  return (
    <Generator
      desk={desk}
      game="onedice"
      kind="onedice.Character"
      title="Roll up an Adventurer"
      draft={draft}
      rolled={{ ...rolled, value: rolled.value?.character }}
      npcHelp="They have no Stunt Points, and die at 0 Health."
      summary={summaryOf}
    >
      <div class="grid">
        <Select
          label="Species"
          help={people?.description}
          options={namesOf(peoples, "Any species", species)}
          value={species}
          onChange={(species) => draft.change({ species })}
        />
        {takesJob(people) && (
          <Select
            label="Job"
            help={skills && `It teaches ${listing(skills)}.`}
            options={namesOf(jobs, "Any job", job)}
            value={job}
            onChange={(job) => draft.change({ job })}
          />
        )}
      </div>
      <Stepper
        label="Level"
        help="A new Adventurer is level 1."
        min={1}
        max={highest}
        value={level}
        onChange={(level) => draft.change({ level })}
      />
    </Generator>
  );
}

/** A summary of the roll, because on a phone the sheet is out of sight below the choices. */
function summaryOf(character: onedice.Character) {
  const { name, species, job, strong, clever, quick, skills = {} } = character;
  const trained = ranks(skills);
  return (
    <p role="status">
      <strong>{name}</strong>, {[species, job].filter(Boolean).join(" ")}. Strong {strong}, Clever {clever}, Quick{" "}
      {quick}. {trained && `${trained}.`}
    </p>
  );
}
