import "../../../cast/making.css";
import { useMemo, useState } from "preact/hooks";
import { Stepper } from "../../../../kit/fields.tsx";
import { FootBar, Panel, Screen, Tag } from "../../../../kit/layout.tsx";
import { Loaded, type Loading } from "../../../../kit/load.tsx";
import { type Listing, Picker } from "../../../../kit/picker.tsx";
import { counted } from "../../../../kit/words.ts";
import { AddAllToCast, backToMakers } from "../../../cast/adding.tsx";
import { namesForCopies } from "../../../cast/copies.ts";
import { useDraft } from "../../../cast/draft.tsx";
import { Preview } from "../../../cast/preview.tsx";
import type { Desk, Kind } from "../../../desk/desk.ts";
import { sentences } from "./words.ts";

const MOST_COPIES = 20;

interface Props<Entry> {
  desk: Desk;
  kind: Kind;
  title: string;
  /** The word for one entry, such as `ship`. */
  noun: string;
  book: Loading<Entry[]>;
  listing(entry: Entry): Listing;
  /** Return extra help for an entry that has been chosen. */
  about?(entry: Entry): string;
  /** Return the value to store for an entry. Each copy then gets its own name. */
  kept(entry: Entry): object;
}

/** The whole screen of a maker that adds numbered copies from a catalogue. */
export function FromTheBook<Entry extends { name: string }>(props: Props<Entry>) {
  const { desk, kind, title, noun, book, listing, about, kept } = props;
  const draft = useDraft(desk, `onedice/copies/${noun}`, { counts: {} as Record<string, number> });
  const { counts } = draft.value;
  const [latest, setLatest] = useState<Entry>();
  const sheet = useMemo(() => latest && kept(latest), [latest]);
  const chosen = Object.keys(counts).flatMap((name) => book.value?.find((one) => one.name === name) ?? []);
  const countOf = ({ name }: Entry) => counts[name] ?? 0;
  const namesFor = (one: Entry) => namesForCopies(desk, one.name, countOf(one));
  const setCount = ({ name }: Entry, count: number) => draft.change({ counts: { ...counts, [name]: count } });
  const things = chosen.flatMap((one) => namesFor(one).map((name) => ({ kind, value: { ...kept(one), name } })));
  const describe = (one: Entry) => ({
    ...listing(one),
    price: countOf(one) ? `× ${countOf(one)}` : undefined,
    isChosen: countOf(one) > 0,
  });
  const pick = (one: Entry) => {
    setLatest(one);
    setCount(one, Math.min(countOf(one) + 1, MOST_COPIES));
  };
  return (
    <Screen title={title} back={backToMakers(desk, "onedice")}>
      <div class="columns">
        <Panel title="The catalogue">
          <Loaded from={book}>
            {(all) => <Picker of={`${noun}s`} entries={all} listing={describe} onPick={pick} />}
          </Loaded>
        </Panel>
        <div class="stack">
          <Panel title="To add">
            {!chosen.length && <p class="muted">Choose one from the catalogue. Choose it again for another copy.</p>}
            <div class="stack ruled">
              {chosen.map((one) => {
                const [first, ...more] = namesFor(one);
                return (
                  <Stepper
                    key={one.name}
                    label={one.name}
                    help={sentences(first && `As ${first}${more.length ? ` to ${more.at(-1)}` : ""}.`, about?.(one))}
                    value={countOf(one)}
                    max={MOST_COPIES}
                    onChange={(count) => setCount(one, count)}
                  />
                );
              })}
            </div>
          </Panel>
          {sheet && <Preview desk={desk} kind={kind} value={sheet} />}
        </div>
      </div>
      <FootBar>
        {things.length > 0 && <Tag>{counted(things.length, noun)}</Tag>}
        <AddAllToCast desk={desk} things={things} onAdded={draft.clear} />
      </FootBar>
    </Screen>
  );
}
