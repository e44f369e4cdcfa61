// Starting a scene. A dialog first asks who will see what.
import { useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import { Choice, Choices, type Option } from "../../kit/choices.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { report } from "../../kit/notify.ts";
import { listing } from "../../kit/words.ts";
import { go } from "../address.ts";
import { type Desk, nameOf, send } from "../desk/desk.ts";
import type { GameDesk } from "../desk/game-desk.ts";
import { idIn, type Value } from "../desk/references.ts";
import { RECORD } from "../desk/routes.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { goToNewScene } from "../desk/viewing.ts";
import { allScenes } from "../scenes/turns.ts";
import { idsIn } from "./cast.ts";
import type { SceneKind } from "./kinds.ts";
import { hasCatalogueFoes, withFoesConcealed } from "./lineup.ts";

type Sight = "name" | "whole" | "hidden";

const NAMES: Option<Sight> = { value: "name", label: "Show their names", help: "Their figures stay secret." };
const FIGURES: Option<Sight> = { value: "whole", label: "Show their figures too" };

const SEATS: Option[] = [
  { value: "gamekeeper", label: "I am the Gamekeeper", help: "You see every secret, and can play or overrule anyone." },
  {
    value: "alone",
    label: "I play it alone",
    help: "You play the party. The other side plays itself, and keeps its secrets.",
  },
];

/** Open the dialog that starts a scene and goes to it. */
export function startScene(desk: Desk, scene: SceneKind, request: Value, onStarted?: () => void): void {
  ask((answer) => {
    const props = { scene, request, onStarted, onClose: () => answer() };
    if (desk instanceof TableDesk) return <StartAtTable desk={desk} {...props} />;
    return <StartInBrowser desk={desk as GameDesk} {...props} />;
  });
}

function StartInBrowser({ desk, scene, request, onStarted, onClose }: StartProps<GameDesk>) {
  const lastScene = allScenes(desk)[0]?.recordId ?? "";
  const [seat, setSeat] = useState(desk.playsAlone(lastScene) ? "alone" : "gamekeeper");
  const start = async () => {
    const sent = { ...request, dice: desk.diceFor() };
    const { made } = await desk.start(scene.start, sent, scene.kind, scene.noun, seat === "alone");
    onStarted?.();
    go(desk.to("scenes", ...made));
  };
  return (
    <Dialog title={`Start ${request.name || `the ${scene.noun}`}`} verb="Start" onSubmit={start} onClose={onClose}>
      <Choice label="How you play it" options={SEATS} value={seat} onChange={setSeat} />
    </Dialog>
  );
}

interface StartProps<D> {
  desk: D;
  scene: SceneKind;
  request: Value;
  onStarted: (() => void) | undefined;
  onClose(): void;
}

function StartAtTable({ desk, scene, request, onStarted, onClose }: StartProps<TableDesk>) {
  const [requestId] = useState(newRequestId);
  const [sight, setSight] = useState<Sight>(scene.hasDetection ? "hidden" : "name");
  const [foeSight, setFoeSight] = useState<Sight>("name");
  const [players, setPlayers] = useState<string[]>([]);
  const [isSecret, setSecret] = useState(false);
  const [hidden] = useState(() => castIn(desk, request).filter(({ piece }) => piece?.hidden));
  const hasFoes = hasCatalogueFoes(request);
  const members = desk.members.value.filter(({ role }) => role === "ROLE_PLAYER");
  const needsPlayer = scene.noun === "challenge" && !request.character && members.length > 0;

  const start = async () => {
    const dice = desk.diceFor();
    const sent = { ...(hasFoes && foeSight === "name" ? withFoesConcealed(request) : request), dice };
    const visibility = isSecret ? "VISIBILITY_GAMEKEEPER" : undefined;
    const reply = (await send(desk.client, scene.start, sent, { requestId, visibility })) as Value;
    const recordId = idIn(reply[scene.noun]) ?? "";
    // Reveal only after the scene has started, so that a refused start gives nothing away.
    if (!isSecret && !(scene.hasDetection && sight === "hidden")) await reveal(desk, hidden, sight).catch(report);
    if (!isSecret && players.length) {
      await desk.client.update(RECORD, { recordId, controllers: { memberIds: players } }).catch(report);
    }
    onStarted?.();
    goToNewScene(desk, [recordId]);
  };

  const unseen = scene.hasDetection
    ? "Each shows as a nameless contact once it is detected."
    : "Players cannot aim at them until you show them.";
  return (
    <Dialog title={`Start ${request.name || `the ${scene.noun}`}`} verb="Start" onSubmit={start} onClose={onClose}>
      <p>{isSecret ? "Only you will see it." : "It appears on every player's screen, under this name."}</p>
      {!isSecret && hidden.length > 0 && (
        <Choice
          label={`Hidden from the players: ${listing(hidden.map(nameOf))}`}
          options={[NAMES, FIGURES, { value: "hidden", label: "Keep them hidden", help: unseen }]}
          value={sight}
          onChange={setSight}
        />
      )}
      {hasFoes && (
        <Choice
          label="Foes from the catalogue"
          help={scene.hasDetection ? "Players see nothing of a ship until they detect it." : undefined}
          options={[NAMES, FIGURES]}
          value={foeSight}
          onChange={setFoeSight}
        />
      )}
      {!isSecret && needsPlayer && (
        <Choices
          label="Who plays the specialist"
          help="They get its buttons. If you choose nobody, you play it."
          options={members.map(({ id, name }) => ({ value: id, label: name }))}
          values={players}
          onChange={setPlayers}
        />
      )}
      <Toggle
        label="Start it in secret"
        help="Players see nothing of it, and nobody is revealed, until you show it."
        value={isSecret}
        onChange={setSecret}
      />
    </Dialog>
  );
}

/** Return the cast members who take part. A ship that is given only to say where a fight happens is left out. */
function castIn(desk: Desk, { setting: _, ships: _ships, ...request }: Value): common.View[] {
  return idsIn(request).flatMap((id) => desk.views.value.get(id) ?? []);
}

/**
 * Apply the chosen sight to hidden cast members. Any who stay hidden will show only their names when they are revealed
 * in play.
 */
async function reveal(desk: TableDesk, hidden: common.View[], sight: Sight): Promise<void> {
  const secrecy = { hidden: sight === "hidden", revealedFields: ["name"] };
  const change = sight === "whole" ? ({ visibility: "VISIBILITY_PUBLIC" } as const) : { secrecy };
  for (const { recordId } of hidden) await desk.client.update(RECORD, { recordId, ...change });
}
