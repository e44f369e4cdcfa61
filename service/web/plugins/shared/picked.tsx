import { X } from "lucide";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { Offers, type OffersProps } from "./offers.tsx";

interface PickedProps extends OffersProps {
  scene: common.Scene;
  /** The id of a space or a piece. */
  id: string;
  onDrop(id: string): void;
}

/** The commands that can be aimed at the picked piece or space. They stay in sight while the list scrolls. */
export function Picked({ scene, id, commands, onDrop, ...offering }: PickedProps) {
  const space = scene.board?.spaces.find((one) => one.id === id);
  const name = space?.label ?? scene.pieces.find((one) => one.id === id)?.name;
  const aimed = commands.filter(({ targets }) => targets.some((target) => target.id === id));
  return (
    <section class="picked" aria-label="Your pick">
      <div class="row spread">
        <strong>{name}</strong>
        <Button look="quiet" icon={X} label="Pick nothing" onPress={() => onDrop(id)} />
      </div>
      {aimed.length > 0 ? (
        <Offers commands={aimed.map((command) => ({ ...command, group: "" }))} {...offering} />
      ) : (
        <p class="help">None of your commands can be aimed at this now.</p>
      )}
    </section>
  );
}
