// Asking what a real die shows. One setting turns this on for the whole page.
import "./real-dice.css";
import { useState } from "preact/hooks";
import type { WantedDie } from "/client/starkeeper.js";
import { Button } from "../kit/button.tsx";
import { ask, Dialog } from "../kit/dialog.tsx";
import { NumberField } from "../kit/fields.tsx";
import { symbolsFor } from "./die-symbols.ts";
import { remembered } from "./remembered.ts";

const MOST_BUTTONS = 20;

export const rollsRealDice = remembered("realDice", false);

export function askForDie(die: WantedDie): Promise<number | undefined> {
  return ask<number>((answer) => <DiePrompt die={die} answer={answer} />);
}

function DiePrompt({ die, answer }: { die: WantedDie; answer(face?: number): void }) {
  const [typed, setTyped] = useState<number>();
  const title = die.count > 1 ? `Die ${die.place} of ${die.count}: roll a d${die.sides}` : `Roll a d${die.sides}`;
  const purpose = (
    <>
      <p>It is for {die.purpose}.</p>
      {die.faces.length > 0 && <p class="help">So far: {die.faces.join(", ")}</p>}
    </>
  );
  if (die.sides > MOST_BUTTONS) {
    return (
      <Dialog title={title} verb="Use it" isIncomplete={!typed} onSubmit={() => answer(typed)} onClose={() => answer()}>
        {purpose}
        <NumberField label="What it shows" min={1} max={die.sides} value={typed} onChange={setTyped} />
      </Dialog>
    );
  }
  const symbols = symbolsFor(die.purpose);
  const faces = Array.from({ length: die.sides }, (_, place) => place + 1);
  return (
    <Dialog title={title} onClose={() => answer()}>
      {purpose}
      <div class={symbols ? "faces symbols" : "faces"}>
        {faces.map((face) => (
          <Button key={face} onPress={() => answer(face)}>
            {face}
            {symbols && ` ${symbols[face - 1]}`}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
