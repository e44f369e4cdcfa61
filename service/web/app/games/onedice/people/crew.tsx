import { Dices, Rocket } from "lucide";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { type Option, Select } from "../../../../kit/choices.tsx";
import { ask, Dialog } from "../../../../kit/dialog.tsx";
import { Stepper, TextField, Toggle } from "../../../../kit/fields.tsx";
import { Card, FootBar, Panel, Screen, Tag } from "../../../../kit/layout.tsx";
import { useLoad, Waiting } from "../../../../kit/load.tsx";
import { notify } from "../../../../kit/notify.ts";
import { faultIn, Problem } from "../../../../kit/problems.tsx";
import { undoneTogether } from "../../../../kit/undoing.ts";
import { enumWords } from "../../../../kit/words.ts";
import { goInstead } from "../../../address.ts";
import { backToMakers } from "../../../cast/adding.tsx";
import { useRolledDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import { type Desk, type Kind, ref } from "../../../desk/desk.ts";
import { TableDesk } from "../../../desk/table-desk.ts";
import type { MakerProps } from "../../things.ts";
import { useModels } from "../ships/models.ts";
import { useHighestLevel } from "./catalogue.ts";
import { credits, figuresOf, namesOf, ranks, sentences } from "./words.ts";

const KINDS: Option<onedice.PartyKind>[] = [
  { value: "PARTY_KIND_UNSPECIFIED", label: "Any kind" },
  { value: "PARTY_KIND_TRADERS", label: "Traders", help: "The owners of a trading ship." },
  { value: "PARTY_KIND_SMUGGLERS", label: "Smugglers", help: "Rogues with a hold to fill." },
  { value: "PARTY_KIND_EXPLORERS", label: "Explorers", help: "Prospectors and scouts, with a small ship." },
  { value: "PARTY_KIND_MILITARY", label: "Military", help: "The senior crew of a warship." },
  { value: "PARTY_KIND_SURVEYORS", label: "Surveyors", help: "The senior crew of a large survey ship." },
];
const ERAS: Option<onedice.Era>[] = [
  { value: "ERA_UNSPECIFIED", label: "Whichever suits" },
  { value: "ERA_EXPLOITATION", label: "Exploitation", help: "The first age: bullets and rough ships." },
  { value: "ERA_FEDERATION", label: "Federation and Imperium", help: "The second age: lasers and droids." },
  { value: "ERA_TRANSCENDENCE", label: "Transcendence", help: "The last age: psionics and remade bodies." },
];
const BLANK = {
  size: 4,
  level: 1,
  kind: "PARTY_KIND_UNSPECIFIED" as onedice.PartyKind,
  era: "ERA_UNSPECIFIED" as onedice.Era,
  shipModel: "",
  humansOnly: false,
  shipName: "",
  /** The id of the member who will play each character, by the character's place in the crew. */
  playedBy: {} as Record<number, string>,
  isShown: false,
};

export default function Crew({ desk }: MakerProps) {
  const draft = useRolledDraft(desk, "onedice/crew", BLANK);
  const { shipName, playedBy, isShown, seed, ...wanted } = draft.value;
  const rolled = useLoad(
    (signal) => desk.tryOut("onedice/parties:generate", { ...wanted, dice: draft.dice }, signal),
    [seed, ...Object.values(wanted)],
  );
  const made = rolled.error ? undefined : rolled.value?.ship;
  const ship = useMemo(() => made && { ...made, name: shipName.trim() || made.name }, [made, shipName]);
  const players = desk instanceof TableDesk ? desk.members.value.filter(({ role }) => role === "ROLE_PLAYER") : [];
  const playerAt = (place: number) => players.find(({ id }) => id === playedBy[place])?.id;
  const isHandedOut = ship?.officers?.some((_, place) => playerAt(place)) ?? false;
  const keep = async (kept: onedice.Ship) => {
    await keepCrew(desk, kept, playerAt, isShown || isHandedOut);
    draft.clear();
  };
  const misfit = faultIn(rolled.error, "shipModel");
  return (
    <Screen title="A whole crew" back={backToMakers(desk, "onedice")}>
      <Wishes desk={desk} value={draft.value} onChange={draft.change} misfit={misfit} rolledName={made?.name} />
      {!misfit && <Problem error={rolled.error} />}
      {!ship && !rolled.error && <Waiting />}
      {ship && (
        <section class="grid" aria-label="The crew and their ship">
          {ship.officers?.map((officer, place) => (
            <Officer key={place} desk={desk} officer={officer}>
              {players.length > 0 && (
                <Select
                  label="Played by"
                  options={[
                    { value: "", label: "Nobody yet" },
                    ...players.map(({ id, name }) => ({ value: id, label: name })),
                  ]}
                  value={playerAt(place) ?? ""}
                  onChange={(id) => draft.change({ playedBy: { ...playedBy, [place]: id } })}
                />
              )}
            </Officer>
          ))}
          <Card title={ship.name ?? ""} icon={Rocket} about={ship.model}>
            <p class="small">{sentences(figuresOf(ship), `Its purse holds ${credits(ship.credits ?? 0)}.`)}</p>
            <SeeSheet desk={desk} kind="onedice.Ship" value={ship} />
          </Card>
        </section>
      )}
      {isHandedOut && <p class="help">Since one of them has a player, everyone will see the crew and their ship.</p>}
      <FootBar>
        <Button icon={Dices} onPress={draft.rollAgain}>
          Roll again
        </Button>
        <div class="row">
          {desk instanceof TableDesk && !isHandedOut && (
            <Toggle label="Show to players" value={isShown} onChange={(isShown) => draft.change({ isShown })} />
          )}
          <Button look="primary" disabled={!ship || !rolled.isCurrent} onPress={() => ship && keep(ship)}>
            Keep them all
          </Button>
        </div>
      </FootBar>
    </Screen>
  );
}

/** Add the crew and their ship to the cast. The crew are added first, so that the ship can refer to them. */
async function keepCrew(
  desk: Desk,
  ship: onedice.Ship,
  playerAt: (place: number) => string | undefined,
  isShown: boolean,
): Promise<void> {
  const { officers: crew = [] } = ship;
  const people = await desk.add(
    crew.map(({ character }, place) => {
      const player = playerAt(place);
      return { kind: "onedice.Character", value: character, isShown, controllers: player ? [player] : undefined };
    }),
  );
  const officers = people.ids.map((id, place) => ({ ...crew[place], character: ref(id) }));
  const vessel = await desk.add([{ kind: "onedice.Ship", value: { ...ship, officers }, isShown }]);
  notify(`Added the ${ship.name} and its crew of ${officers.length}.`, {
    undo: undoneTogether([people.undo, vessel.undo]),
  });
  goInstead(desk.to("cast"));
}

interface WishesProps {
  desk: Desk;
  value: typeof BLANK;
  onChange(part: Partial<typeof BLANK>): void;
  /** The server's reason for refusing the chosen ship. */
  misfit: string | undefined;
  rolledName: string | undefined;
}

function Wishes({ desk, value, onChange, misfit, rolledName }: WishesProps) {
  const ships = (useModels(desk).value ?? []).filter(({ creature }) => !creature);
  const highest = useHighestLevel(desk);
  return (
    <Panel title="Who they are">
      <div class="grid">
        <Stepper label="How many" min={1} max={12} value={value.size} onChange={(size) => onChange({ size })} />
        <Stepper label="Level" min={1} max={highest} value={value.level} onChange={(level) => onChange({ level })} />
        <Toggle label="Humans only" value={value.humansOnly} onChange={(humansOnly) => onChange({ humansOnly })} />
      </div>
      <div class="grid">
        <Select label="Kind" options={KINDS} value={value.kind} onChange={(kind) => onChange({ kind })} />
        <Select label="Era" options={ERAS} value={value.era} onChange={(era) => onChange({ era })} />
        <Select
          label="Ship"
          options={namesOf(ships, "One that suits them", value.shipModel)}
          value={value.shipModel}
          problem={misfit}
          onChange={(shipModel) => onChange({ shipModel })}
        />
        <TextField
          label="The ship's name"
          placeholder={rolledName}
          longest={200}
          value={value.shipName}
          onChange={(shipName) => onChange({ shipName })}
        />
      </div>
    </Panel>
  );
}

function Officer(props: { desk: Desk; officer: onedice.ShipOfficer; children: ComponentChildren }) {
  const { character, stations } = props.officer;
  return (
    <Card title={character.name ?? ""} about={sentences(character.species, character.job)}>
      <div class="row tags">
        {stations.map((station) => (
          <Tag key={station}>{enumWords(station, "SHIP_STATION")}</Tag>
        ))}
        {!stations.length && <Tag>Relief</Tag>}
      </div>
      <p class="small">{sentences(figuresOf(character), `${ranks(character.skills)}.`)}</p>
      <p class="help">{character.notes}</p>
      {props.children}
      <SeeSheet desk={props.desk} kind="onedice.Character" value={character} />
    </Card>
  );
}

function SeeSheet({ desk, kind, value }: { desk: Desk; kind: Kind; value: { name?: string } }) {
  const show = () => {
    ask((close) => (
      <Dialog title={value.name ?? ""} onClose={close}>
        <Preview desk={desk} kind={kind} value={value} />
      </Dialog>
    ));
  };
  return (
    <div>
      <Button look="quiet" label={`See the sheet of ${value.name}`} onPress={show}>
        See the sheet
      </Button>
    </div>
  );
}
