import { FlaskConical } from "lucide";
import { LinkButton } from "../../kit/button.tsx";
import { Card, Empty, Panel, Screen } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { Picker } from "../../kit/picker.tsx";
import { goInstead } from "../address.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { booksEntries, figuresOf, ownEntries, type Shelf } from "./entries.ts";
import { EntryScreen } from "./entry.tsx";
import { addressIn, mayChange, type Rulebook } from "./rulebook.ts";

export function Homebrew({ book }: { book: Rulebook }) {
  const shelves = book.homebrew.map((kind) => ({ book, kind })).filter((shelf) => ownEntries(shelf).length);
  const makers = book.homebrew.map(({ catalog, label }) => (
    <LinkButton key={catalog} to={addressIn(book, "homebrew", catalog)}>
      {label}
    </LinkButton>
  ));
  if (!shelves.length) {
    const advice = mayChange(book)
      ? "Copy something from the book and change it. Your copy is then offered beside the book's entries. Choose what to make."
      : "Whatever the Gamekeeper adds to the book's lists can be read here.";
    return (
      <Empty icon={FlaskConical} title="No homebrew yet" advice={advice}>
        {mayChange(book) && makers}
      </Empty>
    );
  }
  return (
    <>
      {shelves.map((shelf) => (
        <OwnEntries key={shelf.kind.catalog} {...shelf} />
      ))}
      {mayChange(book) && (
        <Panel title="Make more">
          <div class="row">{makers}</div>
        </Panel>
      )}
    </>
  );
}

function OwnEntries(shelf: Shelf) {
  const { book, kind } = shelf;
  return (
    <section class="stack" aria-label={kind.label}>
      <h2 class="caption">{kind.label}</h2>
      {kind.secret && book.desk instanceof TableDesk && <p class="help">Players cannot read these.</p>}
      <div class="grid">
        {ownEntries(shelf).map((entry) => (
          <Card
            key={entry.name}
            title={entry.name}
            about={figuresOf(kind, entry)}
            to={addressIn(book, "homebrew", kind.catalog, "own", entry.name)}
          />
        ))}
      </div>
    </section>
  );
}

/** Lists the book's entries to copy. With a path, it opens a `copy` of one of those, or one of the user's `own`. */
export function ShelfScreen({ shelf, path: [origin, name] }: { shelf: Shelf; path: string[] }) {
  const { book, kind } = shelf;
  const loading = useLoad(() => booksEntries(book, kind.catalog), []);
  if (name !== undefined) {
    return (
      <Loaded from={loading}>
        {(inBook) => (
          <EntryScreen key={`${origin}/${name}`} shelf={shelf} inBook={inBook} name={name} isNew={origin === "copy"} />
        )}
      </Loaded>
    );
  }
  return (
    <Screen
      title={`New ${kind.noun}`}
      about="Choose the one from the book that is nearest to it."
      back={{ to: addressIn(book, "homebrew"), label: "Homebrew" }}
    >
      <Panel title={kind.label}>
        <Loaded from={loading}>
          {(inBook) => (
            <Picker
              of={kind.label.toLowerCase()}
              entries={inBook}
              listing={(entry) => ({ name: entry.name, effect: figuresOf(kind, entry) })}
              onPick={(entry) => goInstead(addressIn(book, "homebrew", kind.catalog, "copy", entry.name))}
            />
          )}
        </Loaded>
      </Panel>
    </Screen>
  );
}
