// The action that the user is in the middle of choosing in a scene. Other people's play never changes it.
import { useEffect, useState } from "preact/hooks";
import { type common, newRequestId } from "/client/starkeeper.js";
import { type Answers, asksNothing, completed } from "../../kit/answers.ts";
import { notice, report } from "../../kit/notify.ts";
import { placeInput, placeOf } from "../../kit/places.ts";
import type { Desk } from "../desk/desk.ts";
import { runCommand } from "../desk/running.ts";
import { type Aim, aimed, distance, offeredBy, type Place } from "./aiming.ts";
import { type Offers, useOffers } from "./offers.ts";
import type { Beat } from "./story.ts";

export interface Form {
  /** The command as it was when the form opened. */
  opened: common.Command;
  given: Partial<Answers>;
  requestId: string;
}

export interface Choosing {
  offers: Offers;
  /** What has been tapped, while no form is open. */
  tapped: Aim | undefined;
  form: Form | undefined;
  /** The form's command as it is offered now, if it still is. */
  command: common.Command | undefined;
  /** The result of the last command, if it only looked at something. Such a command is not logged. */
  glimpse: Beat | undefined;
  isBusy: boolean;
  press(command: common.Command, given?: Partial<Answers>): Promise<void>;
  answer(given: Partial<Answers>): void;
  run(command: common.Command, given: Partial<Answers>, requestId?: string): Promise<void>;
  cancel(): void;
  actFor(pieceId: string): void;
  tap(aim: Aim): void;
  canDrag(pieceId: string): boolean;
  drag(pieceId: string, to: Place): void;
}

export function useChoosing(desk: Desk, id: string, scene: common.Scene): Choosing {
  const [focus, setFocus] = useState<string>();
  const [tapped, setTapped] = useState<Aim>();
  const [form, setForm] = useState<Form>();
  const [glimpse, setGlimpse] = useState<Beat>();
  const [isRunning, setRunning] = useState(false);
  const offers = useOffers(desk, id, form?.opened.actor || focus);
  const command = form && [...offers.own, ...offers.gamekeepers].find((one) => one.id === form.opened.id);
  const move = offers.own.find((one) => placeInput(one)?.reach !== undefined);
  const shove = (pieceId: string) =>
    offers.gamekeepers.find(({ drags, targets }) => drags && targets.some((target) => target.id === pieceId));

  useEffect(() => {
    setFocus(undefined);
    setGlimpse(undefined);
  }, [scene.moment]);

  const cancel = () => {
    setForm(undefined);
    setTapped(undefined);
  };

  const run = async (chosen: common.Command, given: Partial<Answers>, requestId = newRequestId()) => {
    if (!offers.view) return;
    setRunning(true);
    notice.value = undefined;
    let event: number | undefined;
    try {
      const before = desk.version.peek();
      const { trace } = await runCommand(desk, offers.view, chosen, completed(chosen, given), requestId);
      event = trace?.event;
      const isLogged = event !== undefined || desk.version.peek() !== before;
      setGlimpse(isLogged ? undefined : { key: requestId, summary: trace?.lines?.join(" ") ?? "" });
      cancel();
    } finally {
      offers.refresh(event);
      setRunning(false);
    }
  };

  const open = (opened: common.Command, given: Partial<Answers>) => {
    // The first target is fixed as the form opens, so that it cannot change under the user's hand.
    const { targets } = completed(opened, {});
    setForm({ opened, given: { targets, ...given }, requestId: newRequestId() });
  };

  const actFor = (pieceId: string) => {
    cancel();
    setFocus(pieceId);
  };

  const tap = (aim: Aim) => {
    if (form) {
      const given = command && aimed(command, form.given, aim, scene.board);
      if (given) setForm({ ...form, given });
      return;
    }
    const piece = scene.pieces.find((one) => one.id === aim.id);
    const isAlsoAwaited = piece && piece.id !== offers.piece?.id && scene.turn?.actors.includes(piece.id);
    const isTarget = offeredBy(offers.own, scene.board).has(aim.id ?? "");
    const [onlyUse, ...otherUses] =
      piece || !aim.id ? [] : offers.own.filter((one) => aimed(one, {}, aim, scene.board));
    if (onlyUse && !otherUses.length) open(onlyUse, aimed(onlyUse, {}, aim, scene.board) ?? {});
    else if (isAlsoAwaited && desk.controls(piece, id) && !isTarget) actFor(piece.id);
    else if (aim.id) setTapped(aim.id === tapped?.id ? undefined : aim);
    else if (move && !tapped) open(move, aimed(move, {}, aim, scene.board) ?? {});
    else setTapped(undefined);
  };

  const drag = (pieceId: string, place: Place) => {
    const from = placeOf(offers.piece);
    const overruling = shove(pieceId);
    const isInReach = move && from && distance(from, place) <= (placeInput(move)?.reach ?? 0);
    if (move?.actor === pieceId && (isInReach || !overruling)) {
      open(move, aimed(move, {}, { place }, scene.board) ?? {});
    } else if (overruling) {
      const inputs = { [placeInput(overruling)?.key ?? ""]: place };
      run(overruling, { targets: [pieceId], inputs }).catch(report);
    }
  };

  const isBusy = isRunning || (offers.isStale && !form);
  return {
    offers,
    tapped,
    form,
    command,
    glimpse,
    isBusy,
    run,
    cancel,
    actFor,
    tap,
    drag,
    canDrag: (pieceId) => !form && !isBusy && (move?.actor === pieceId || shove(pieceId) !== undefined),
    answer: (given) => setForm(form && { ...form, given }),
    async press(pressed, given = {}) {
      const isAimed = given.targets !== undefined && !pressed.confirm && !pressed.inputs.length;
      if (asksNothing(pressed) || (isAimed && pressed.mostTargets === 1)) await run(pressed, given);
      else open(pressed, given);
    },
  };
}
