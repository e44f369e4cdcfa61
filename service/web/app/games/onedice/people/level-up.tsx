import { ChevronsUp } from "lucide";
import type { onedice } from "/client/starkeeper.js";
import { Budget } from "../../../../kit/bars.tsx";
import { Button } from "../../../../kit/button.tsx";
import { confirm } from "../../../../kit/dialog.tsx";
import { Stepper } from "../../../../kit/fields.tsx";
import { Empty, FootBar, Panel, Screen } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { showOutcome } from "../../../../kit/notify.ts";
import { faultIn, Problem } from "../../../../kit/problems.tsx";
import { capitalised, counted, figure, listing } from "../../../../kit/words.ts";
import { goInstead } from "../../../address.ts";
import { type Draft, StartAgain, useDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import { backToSheet } from "../../../cast/sheet.tsx";
import { ref } from "../../../desk/desk.ts";
import type { ToolProps } from "../../things.ts";
import { Changes } from "./market.tsx";
import { isPower, type Points, SkillSteppers, specialitiesIn, spentOnly, totalOf } from "./spending.tsx";
import { ABILITIES, ABILITY_HELP, sentences } from "./words.ts";

const BLANK = { abilities: {} as Points, skills: {} as Points };

export default function LevelUp(props: ToolProps) {
  const { desk, id } = props;
  const draft = useDraft(desk, `level/${id}`, BLANK);
  const addedPsi = draft.value.abilities.psi;
  const specialities = specialitiesIn(draft.value.skills);
  const load = async (signal: AbortSignal) => {
    const character = await desk.read("onedice.Character", id, signal);
    const choices = await desk.tryOut("onedice/levelChoices:list", { character, addedPsi, specialities }, signal);
    return { character, choices };
  };
  const loading = useLoad(load, [id, desk.version.value, addedPsi, specialities.join()]);
  return (
    <Screen title="Level up" back={backToSheet(desk, id)} actions={<StartAgain draft={draft} />}>
      <Loaded from={loading}>{(loaded) => <Training {...props} {...loaded} draft={draft} />}</Loaded>
    </Screen>
  );
}

function rewardOf({ abilityPoints, skillPoints, health }: onedice.Level): string {
  const rewards = [
    abilityPoints ? counted(abilityPoints, "Ability Point") : "",
    skillPoints ? counted(skillPoints, "Skill Point") : "",
    health ? `${health} Health` : "",
  ];
  return listing(rewards.filter(Boolean)) || "nothing more";
}

/** Return a sentence such as `Grey is level 5, with Strong 4 and Bruiser 3.` */
function gainsOf(after: onedice.Character, { abilities, skills }: typeof BLANK): string {
  const raised = [
    ...ABILITIES.filter((name) => abilities[name]).map((name) => `${capitalised(name)} ${after[name]}`),
    ...Object.keys(skills).map((name) => `${name} ${after.skills?.[name] ?? ""}`.trim()),
  ];
  return `${after.name} is level ${after.level}${raised.length ? `, with ${listing(raised)}` : ""}.`;
}

interface TrainingProps extends ToolProps {
  character: onedice.Character;
  choices: onedice.ListLevelChoicesResponse;
  draft: Draft<typeof BLANK>;
}

function Training({ desk, id, character, choices: { allowance, level, levels }, draft }: TrainingProps) {
  const { abilities, skills } = draft.value;
  const awakenPsi = (desk.isGamekeeper && !character.psi && Boolean(abilities.psi)) || undefined;
  const spending = { abilities, skills: spentOnly(skills), awakenPsi };
  const tried = useLoad(
    (signal) => desk.tryOut("onedice/characters:levelUp", { character, ...spending }, signal),
    [character, draft.value],
  );
  const after = tried.value?.character ?? character;
  const isDue = level > (character.level ?? 1);
  // The list starts at level 2.
  const reached = levels[level - 2];
  const next = levels[level - 1];
  const standing = sentences(
    `${character.name} has ${figure(character.experience ?? 0)} Experience.`,
    reached && `Level ${level} gives ${rewardOf(reached)}.`,
    next && `Level ${level + 1} comes at ${figure(next.experience)}, and gives ${rewardOf(next)}.`,
  );
  if (!isDue && !allowance.abilityPoints && !allowance.skillPoints) {
    return <Empty icon={ChevronsUp} title="No points to spend" advice={standing} />;
  }
  const spent = totalOf(abilities) + totalOf(skills);
  const abilitiesLeft = Math.max(allowance.abilityPoints - totalOf(abilities), 0);
  const mayRaisePsi = allowance.most?.psi !== 0 && (Boolean(character.psi) || desk.isGamekeeper);
  const hasPsi = Boolean(character.psi || abilities.psi);
  const train = async () => {
    if (spent && !desk.isGamekeeper && !(await confirm("Spend these points?", "They are spent for good.", "Spend")))
      return;
    const outcome = await desk.call("onedice/characters:levelUp", { character: ref(id), ...spending });
    showOutcome({ ...outcome, summary: () => gainsOf(outcome.reply.character, spending) });
    draft.clear();
    goInstead(desk.to("cast", id));
  };
  return (
    <>
      <p>{standing} Points that are not spent now are kept.</p>
      <div class="columns">
        <div class="stack">
          {allowance.abilityPoints > 0 && (
            <Panel title="Abilities">
              {ABILITIES.filter((name) => name !== "psi" || mayRaisePsi).map((name) => {
                const was = character[name] ?? 0;
                const most = allowance.most?.[name];
                const now = was + (abilities[name] ?? 0);
                return (
                  <Stepper
                    key={name}
                    label={capitalised(name)}
                    help={sentences(ABILITY_HELP[name], most !== undefined && `Their species stops at ${most}.`)}
                    problem={faultIn(tried.error, `abilities.${name}`)}
                    value={now}
                    min={was}
                    max={Math.max(now, Math.min(now + abilitiesLeft, most ?? Infinity))}
                    onChange={(score) => draft.change({ abilities: { ...abilities, [name]: score - was } })}
                  />
                );
              })}
              <Changes before={character} after={after} />
            </Panel>
          )}
          {allowance.skillPoints > 0 && (
            <Panel title="Skills">
              <SkillSteppers
                skills={allowance.skills.filter((skill) => !isPower(skill) || hasPsi || skills[skill.name])}
                points={skills}
                left={allowance.skillPoints - totalOf(skills)}
                error={tried.error}
                onChange={(points) => draft.change({ skills: points })}
              />
            </Panel>
          )}
        </div>
        <Preview desk={desk} kind="onedice.Character" value={after} />
      </div>
      <FootBar>
        <Problem error={tried.error} />
        {allowance.abilityPoints > 0 && (
          <Budget label="Ability Points" spent={totalOf(abilities)} total={allowance.abilityPoints} />
        )}
        {allowance.skillPoints > 0 && (
          <Budget label="Skill Points" spent={totalOf(skills)} total={allowance.skillPoints} />
        )}
        <Button look="primary" disabled={(!spent && !isDue) || Boolean(tried.error)} onPress={train}>
          {isDue ? `Go up to level ${level}` : "Spend the points"}
        </Button>
      </FootBar>
    </>
  );
}
