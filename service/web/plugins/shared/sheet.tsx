import { type common, newRequestId } from "/client/starkeeper.js";
import { completed, isIncomplete, isRoll } from "../../kit/answers.ts";
import { audiencesFor } from "../../kit/audiences.ts";
import { Button } from "../../kit/button.tsx";
import { Chance, type Runner, useCommands } from "../../kit/commands.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { showOutcome } from "../../kit/notify.ts";
import { Bars, Conditions, ConditionsExplained, Facts } from "../../kit/pieces.tsx";
import type { Connection } from "./connection.ts";
import { type Aiming, firstAnswers, Offers } from "./offers.tsx";

interface SheetProps {
  connection: Connection;
  recordId: string;
  /** The piece's id, if it has no record of its own. `recordId` is then the id of its scene. */
  pieceId?: string;
  aim?: Aiming | undefined;
}

export function Sheet(props: SheetProps) {
  const { connection, recordId, pieceId } = props;
  if (connection.views.value.has(recordId)) {
    return <Fetched key={`${recordId} ${pieceId}`} {...props} />;
  }
  const isLive = connection.status.value === "live";
  return <p class="muted">{isLive ? "There is no such sheet for you to see." : connection.statusWords.value}</p>;
}

function Fetched({ connection, recordId, pieceId, aim }: SheetProps) {
  const load = (signal: AbortSignal) => connection.view(recordId, pieceId || undefined, signal);
  const loading = useLoad(load, [connection, connection.version.value]);
  return <Loaded from={loading}>{(view) => <Drawn connection={connection} view={view} aim={aim} />}</Loaded>;
}

function runnerFor(connection: Connection, view: common.View): Runner {
  return {
    async run(command, answers, requestId) {
      const { trace } = await connection.run(view, command, answers, requestId);
      const summary = () => connection.events.value.find(({ number }) => number === trace.event)?.summary;
      showOutcome({ trace, summary });
    },
    audiences: audiencesFor(connection.isGamekeeper),
    async draft({ id }, { targets, inputs }, signal) {
      const value = { "@type": view.kind, record: { id: view.recordId } };
      const draft = { commandId: id, target: targets[0], inputs };
      return (await connection.client.call("views:describe", { value, draft }, { signal })).piece?.commands[0];
    },
  };
}

function Drawn({ connection, view, aim }: Pick<SheetProps, "connection" | "aim"> & { view: common.View }) {
  const piece = view.piece ?? view.scene?.pieces[0];
  const commands = piece?.commands ?? [];
  const runner = runnerFor(connection, view);
  const { press, form } = useCommands({ ...runner, commands });
  if (!piece) return <p class="muted">This piece has left the scene.</p>;
  const given = (command: common.Command) => firstAnswers(command, aim?.(view, command));
  const quickRoll = (command: common.Command, { key }: common.Input, choice: common.Choice) => {
    const chosen = { ...given(command), inputs: { [key]: choice.value } };
    const answers = completed(command, chosen);
    const asksMore = command.confirm || command.targets.length > 1 || isIncomplete(command, answers);
    const roll = () => (asksMore ? press(command, chosen) : runner.run(command, answers, newRequestId()));
    return (
      <Button key={`${command.id} ${key} ${choice.value}`} hint={command.label} onPress={roll}>
        {choice.label}
        <Chance of={choice.chance} />
      </Button>
    );
  };
  const quickRolls = commands
    .filter(isRoll)
    .flatMap((command) =>
      command.inputs.flatMap((input) =>
        input.choices.filter(({ featured }) => featured).map((choice) => quickRoll(command, input, choice)),
      ),
    );
  return (
    <article class="sheet stack" aria-label={piece.name}>
      <header>
        <h2>{piece.name}</h2>
        {piece.subtitle && <p class="help">{piece.subtitle}</p>}
      </header>
      {view.notice && <p class="problem">{view.notice}</p>}
      <Bars piece={piece} />
      <Conditions piece={{ ...piece, conditions: [] }} />
      <ConditionsExplained piece={piece} />
      {quickRolls.length > 0 && <div class="commands row">{quickRolls}</div>}
      <Offers commands={commands} given={given} press={press} isFolded />
      <Sections sections={piece.facts} />
      {form}
    </article>
  );
}

export function Sections({ sections }: { sections: readonly common.Section[] }) {
  return (
    <>
      {sections.map(({ title, facts }, place) => (
        <section key={place} class="field small">
          {title && <h3 class="caption">{title}</h3>}
          <Facts facts={facts} />
        </section>
      ))}
    </>
  );
}
