import { Bot } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Facts } from "../../../kit/pieces.tsx";
import { listing } from "../../../kit/words.ts";
import { Buttons } from "./buttons.tsx";
import type { DockProps } from "./dock.tsx";
import { State } from "./state.tsx";

const FEW_CHOICES = 6;

const isAutomatic = ({ inputs }: common.Command) => inputs.some(({ key }) => key === "howFar");

/** The buttons of the piece in focus, followed by their help and the piece's state. */
export function Act(props: DockProps) {
  const { view, choosing, stage } = props;
  const { piece, own, gamekeepers } = choosing.offers;
  const isActing = view.scene.turn?.actors.includes(piece?.id ?? "");
  const isLastStep = !own.length && gamekeepers.length === 1 && !gamekeepers.some(isAutomatic);
  return (
    <>
      <div class="row spread acting">
        <h2>{piece && own.length && isActing ? piece.name : <Waiting {...props} />}</h2>
        <PlayItself {...props} />
      </div>
      {piece && !isActing && <p class="help">{own.length ? `Meanwhile, ${piece.name} can:` : piece.name}</p>}
      <Buttons choosing={choosing} commands={isLastStep ? gamekeepers : own} />
      <Orders {...props} />
      {own.length > 0 && (
        <details class="small" open={isActing && own.length <= FEW_CHOICES}>
          <summary>What each choice does</summary>
          <ul class="field">
            {own.map(({ id, label, help }) => (
              <li key={id}>
                <strong>{label}.</strong> {help}
              </li>
            ))}
          </ul>
        </details>
      )}
      {piece && <State stage={stage} piece={piece} />}
      {piece?.facts.map(({ title, facts }) => (
        <details key={title}>
          <summary>{title}</summary>
          <Facts facts={facts} />
        </details>
      ))}
    </>
  );
}

function Waiting({ view: { scene, setAside, recordId }, desk, choosing }: DockProps) {
  if (!choosing.offers.view) return <>Loading…</>;
  if (setAside) return <>The Gamekeeper has paused this</>;
  if (desk.playsAlone(recordId)) return <>The other side's turn</>;
  if (scene.turn?.awaitsGamekeeper) return <>Waiting for the Gamekeeper</>;
  const awaited = scene.pieces.filter(({ id }) => scene.turn?.actors.includes(id));
  const others = awaited.filter((piece) => desk.isGamekeeper || !desk.controls(piece)).map(({ name }) => name);
  if (others.length > 2) return <>Waiting for the others</>;
  if (others.length) return <>Waiting for {listing(others)}</>;
  return <>Waiting for {awaited.some(({ controllers }) => controllers.length > 1) ? "the others" : "the Gamekeeper"}</>;
}

/**
 * The button for automatic play. It plays the Gamekeeper's own pieces, or else one action of the piece whose turn it
 * is.
 */
function PlayItself({ desk, view, choosing }: DockProps) {
  const { own, gamekeepers, piece } = choosing.offers;
  const automatic = gamekeepers.find(isAutomatic);
  const hasNpcs = automatic?.inputs[0]?.default === "mine";
  const isAlone = desk.playsAlone(view.recordId);
  // Where both sides choose at once, someone who plays alone chooses first.
  const isMyTurn = own.length > 0 && view.scene.turn?.actors.includes(piece?.id ?? "");
  if (!automatic || (isAlone && hasNpcs && isMyTurn)) return null;
  const forWhom = piece?.controllers.length && !isAlone ? "them" : "me";
  const othersLabel = isAlone ? "Let them play" : "Play the NPCs";
  const playsOthers = isAlone ? !isMyTurn : hasNpcs;
  return (
    <Button
      look={playsOthers ? "primary" : "quiet"}
      icon={Bot}
      hint={automatic.inputs[0]?.choices[0]?.label}
      disabled={choosing.isBusy}
      onPress={() => choosing.run(automatic, {})}
    >
      {playsOthers ? othersLabel : `Choose for ${forWhom}`}
    </Button>
  );
}

function Orders({ view: { scene } }: DockProps) {
  if (!scene.orders.length) return null;
  const nameOf = (id: string) => scene.pieces.find((piece) => piece.id === id)?.name;
  return (
    <ul class="orders small" aria-label="Orders already given">
      {scene.orders.map(({ actor, label, group }, place) => (
        <li key={place}>
          <strong>{[nameOf(actor), group].filter(Boolean).join(" · ")}</strong> {label}
        </li>
      ))}
    </ul>
  );
}
