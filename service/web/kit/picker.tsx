import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { SearchField } from "./fields.tsx";
import { matches } from "./words.ts";

/** How one entry of a catalogue is shown. */
export interface Listing {
  name: string;
  /** What it does. */
  effect?: string | undefined;
  /** What it costs, in words, such as `1,500 cr` or `2 slots`. */
  price?: string | undefined;
  /** The heading that it goes under. Entries with the same heading must be next to each other. */
  group?: string | undefined;
  /** Why it cannot be picked. */
  whyNot?: string | undefined;
  isChosen?: boolean | undefined;
}

interface PickerProps<Entry> {
  /** What is being picked, in the plural, such as `weapons`. */
  of: string;
  entries: readonly Entry[];
  listing(entry: Entry): Listing;
  onPick(entry: Entry): void;
}

/** A catalogue to search and pick from, with prices and effects. */
export function Picker<Entry>({ of, entries, listing, onPick }: PickerProps<Entry>) {
  const [search, setSearch] = useState("");
  const listed = entries.map((entry) => ({ entry, ...listing(entry) }));
  const found = listed.filter(({ name, effect, group }) => matches(search, name, effect, group));
  return (
    <div class="stack">
      <SearchField label={`Search ${of}`} value={search} onChange={setSearch} />
      {found.length === 0 ? (
        <p class="muted">No {of} match that search.</p>
      ) : (
        <ul class="picker-list" aria-label={of}>
          {found.map(({ entry, name, effect, price, group, whyNot, isChosen }, place) => (
            <Fragment key={`${group}/${name}`}>
              {group && group !== found[place - 1]?.group && <li class="caption">{group}</li>}
              <li>
                <button
                  type="button"
                  class="option pick"
                  aria-disabled={Boolean(whyNot)}
                  aria-pressed={isChosen}
                  onClick={() => whyNot || onPick(entry)}
                >
                  <span class="option-words">
                    <strong>{name}</strong>
                    {effect && <span class="help">{effect}</span>}
                    {whyNot && <span class="why-not">{whyNot}</span>}
                  </span>
                  {price && <span class="figure">{price}</span>}
                </button>
              </li>
            </Fragment>
          ))}
        </ul>
      )}
    </div>
  );
}
