import { Dices } from "lucide";
import { useMemo } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { Stepper, TextField, Toggle } from "../../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../../kit/layout.tsx";
import { useLoad, Waiting } from "../../../../kit/load.tsx";
import { Problem } from "../../../../kit/problems.tsx";
import { listing } from "../../../../kit/words.ts";
import { AddToCast, backToMakers } from "../../../cast/adding.tsx";
import { useRolledDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import type { MakerProps } from "../../things.ts";
import { takesJob, useCatalogue, useHighestLevel } from "./catalogue.ts";
import { namesOf } from "./words.ts";

export default function Generate({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "onedice/generate", { name: "", job: "", species: "", level: 1, npc: false });
  const { name, species, level, npc, seed } = draft.value;
  const { jobs = [], species: peoples = [] } = useCatalogue(desk).value ?? {};
  const highest = useHighestLevel(desk);
  const people = peoples.find((one) => one.name === species);
  const job = takesJob(people) ? draft.value.job : "";
  const skills = jobs.find((one) => one.name === job)?.skills;
  const rolled = useLoad(
    (signal) => desk.tryOut("onedice/characters:generate", { job, species, level, npc, dice: draft.dice }, signal),
    [job, species, level, npc, seed],
  );
  const made = rolled.error ? undefined : rolled.value?.character;
  const character = useMemo(() => made && { ...made, name: name.trim() || made.name }, [made, name]);
  return (
    <Screen title="Roll up an Adventurer" back={backToMakers(desk, "onedice")}>
      <div class="columns">
        <Panel title="Who they are">
          {character && <Rolled character={character} />}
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
          <TextField
            label="Name"
            help="Leave it empty to keep the one that was rolled."
            placeholder={made?.name}
            longest={200}
            value={name}
            onChange={(name) => draft.change({ name })}
          />
          <Stepper
            label="Level"
            help="A new Adventurer is level 1."
            min={1}
            max={highest}
            value={level}
            onChange={(level) => draft.change({ level })}
          />
          {desk.isGamekeeper && (
            <Toggle
              label="One of the Gamekeeper's"
              help="They have no Stunt Points, and die at 0 Health."
              value={npc}
              onChange={(npc) => draft.change({ npc })}
            />
          )}
          <Problem error={rolled.error} />
        </Panel>
        {character ? <Preview desk={desk} kind="onedice.Character" value={character} /> : !rolled.error && <Waiting />}
      </div>
      <FootBar>
        <Button icon={Dices} onPress={draft.rollAgain}>
          Roll again
        </Button>
        <AddToCast
          desk={desk}
          kind="onedice.Character"
          value={rolled.isCurrent ? character : undefined}
          onAdded={draft.clear}
        />
      </FootBar>
    </Screen>
  );
}

/** A summary of the roll, because on a phone the sheet is out of sight below the choices. */
function Rolled({ character }: { character: onedice.Character }) {
  const { name, species, job, strong, clever, quick, skills = {} } = character;
  const ranks = Object.entries(skills).map(([skill, rank]) => `${skill} ${rank}`);
  return (
    <p role="status">
      <strong>{name}</strong>, {[species, job].filter(Boolean).join(" ")}. Strong {strong}, Clever {clever}, Quick{" "}
      {quick}. {ranks.length > 0 && `${listing(ranks)}.`}
    </p>
  );
}
