import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../../../kit/button.tsx";
import { Choices } from "../../../../kit/choices.tsx";
import { Dialog } from "../../../../kit/dialog.tsx";
import { TextField } from "../../../../kit/fields.tsx";
import { Panel } from "../../../../kit/layout.tsx";
import { Loaded } from "../../../../kit/load.tsx";
import { showOutcome } from "../../../../kit/notify.ts";
import { type Desk, nameOf, ref } from "../../../desk/desk.ts";
import { mayPlay } from "../../shared/access.ts";
import { livingPartyOf, usePartySheets } from "../../shared/sheets.ts";
import { creditsFault, creditsIn } from "../fields.tsx";
import { CHARACTER, credits } from "../words.ts";

export function Money({ desk }: { desk: Desk }) {
  return (
    <div class="columns">
      <Panel title="Purses">
        <Loaded from={usePartySheets(desk, CHARACTER)}>
          {(crew) => (
            <ul class="stack ruled">
              {crew.map(({ view, sheet }) => (
                <li key={view.recordId} class="entry">
                  <strong>{nameOf(view)}</strong>
                  <span class="figure">
                    {view.piece?.concealed && !sheet.credits && !desk.isGamekeeper
                      ? "Not known"
                      : credits(sheet.credits)}
                  </span>
                  {mayPlay(view, desk) && (
                    <LinkButton
                      look="quiet"
                      label={`Shop: ${nameOf(view)}`}
                      to={desk.to("cast", view.recordId, "shop")}
                    >
                      Shop
                    </LinkButton>
                  )}
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </Panel>
      <Panel title="Pay and bills">
        <p class="muted">
          The Gamekeeper shares a job's pay among the crew, or splits a bill for fuel, fines or medicine.
        </p>
        <div class="row">
          <Share desk={desk} label="Share out pay" />
          <Share desk={desk} label="Split a bill" isBill />
        </div>
      </Panel>
    </div>
  );
}

interface ShareProps {
  desk: Desk;
  label: string;
  isBill?: boolean;
  /** The sum and the reason that the form starts with. */
  sum?: string;
  reason?: string;
  /** Called with true when the money moves, and with false if that is undone. */
  onSettled?(isSettled: boolean): void;
}

/** The Gamekeeper's button that puts money into the crew's purses, or takes it out. */
export function Share(props: ShareProps) {
  const { desk, label } = props;
  const [isOpen, setOpen] = useState(false);
  if (!desk.mayManage || !livingPartyOf(desk, CHARACTER).length) return null;
  return (
    <>
      <Button onPress={() => setOpen(true)}>{label}</Button>
      {isOpen && <ShareForm {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ShareForm({ desk, label, isBill, onSettled, onClose, ...first }: ShareProps & { onClose(): void }) {
  const crew = livingPartyOf(desk, CHARACTER);
  const [ids, setIds] = useState(crew.map(({ recordId }) => recordId));
  const [text, setText] = useState(first.sum ?? "");
  const [reason, setReason] = useState(first.reason ?? "");
  const sum = creditsIn(text);
  const share = async (signal: AbortSignal) => {
    const request = { characters: ids.map(ref), credits: isBill ? `-${sum}` : sum, reason: reason.trim() };
    const outcome = await desk.call("serenity/credits:share", request, signal);
    const { undo } = outcome;
    onSettled?.(true);
    const run = async () => {
      await undo?.run();
      onSettled?.(false);
    };
    showOutcome({ ...outcome, undo: undo && { isOpen: () => undo.isOpen(), run } });
  };
  return (
    <Dialog
      title={label}
      verb={isBill ? "Pay" : "Share"}
      isIncomplete={!sum || !ids.length}
      onSubmit={share}
      onClose={onClose}
    >
      <TextField label="Credits in all" autofocus problem={creditsFault(text)} value={text} onChange={setText} />
      <TextField
        label="What for"
        placeholder={isBill ? "fuel" : "the train job"}
        longest={200}
        value={reason}
        onChange={setReason}
      />
      <Choices
        label="Evenly among"
        options={crew.map((view) => ({ value: view.recordId, label: nameOf(view) }))}
        values={ids}
        onChange={setIds}
      />
    </Dialog>
  );
}
