// Choosing who joins a side, from the cast and the catalogue.
import { useState } from "preact/hooks";
import { Dialog } from "../../kit/dialog.tsx";
import { type Listing, Picker } from "../../kit/picker.tsx";
import { type Kind, nameOf, ref } from "../desk/desk.ts";
import { idIn } from "../desk/references.ts";
import { castOf } from "./cast.ts";
import type { Foe } from "./conflict.tsx";
import { type Body, type Entrant, headsIn } from "./lineup.ts";
import type { SideProps } from "./side.tsx";

/** Return how many copies one entrant may have. A vehicle has one, since those aboard must say which they are in. */
export function mostCopiesOf({ field }: Pick<Entrant, "field">): number {
  return { character: 50, ship: 50, mooks: 1000, vehicle: 1 }[field];
}

type Recruit = Foe & { name: string; effect: string };

export function Recruiting(props: SideProps & { title: string; onClose(): void }) {
  const { desk, rules, lineup, place, onChange } = props;
  const { sides, entrants } = lineup;
  const fromCast = castOf(desk, Object.keys(rules.holds) as Kind[]).map((view): Recruit => {
    const { subtitle = "", bars: [bar] = [], hidden, down } = view.piece ?? {};
    const facts = [
      subtitle,
      bar && `${bar.label} ${bar.value} of ${bar.max}`,
      down && "Down",
      hidden && "Hidden from players",
    ];
    return {
      group: "Your cast",
      field: rules.holds[view.kind as Kind] as Body,
      body: ref(view.recordId),
      name: nameOf(view),
      effect: facts.filter(Boolean).join(" · "),
    };
  });
  // Cast members who were already in the scene are left out, so that the foes are nearer the top.
  const [taken] = useState(() => entrants.map(({ body }) => idIn(body)));
  const free = fromCast.filter(({ body }) => !taken.includes(idIn(body)));
  const foes = rules.foes.map((foe): Recruit => ({ ...foe, name: String(foe.body.name), effect: rules.figures(foe) }));

  const placeOf = ({ field, body }: Recruit) =>
    entrants.findIndex((one) =>
      idIn(body)
        ? idIn(one.body) === idIn(body)
        : one.side === place && one.field === field && one.body.name === body.name,
    );
  const describe = (recruit: Recruit): Listing => {
    const count = entrants[placeOf(recruit)]?.count;
    const added = idIn(recruit.body) ? "Added" : `× ${count}`;
    const price = count ? added : undefined;
    return { name: recruit.name, effect: recruit.effect, group: recruit.group, isChosen: Boolean(count), price };
  };
  const pick = (recruit: Recruit) => {
    const { field, body, count = 1 } = recruit;
    const at = placeOf(recruit);
    const present = entrants[at];
    if (present && idIn(body)) onChange({ entrants: entrants.toSpliced(at, 1) });
    else if (present && present.count < mostCopiesOf(present))
      onChange({ entrants: entrants.with(at, { ...present, count: present.count + 1 }) });
    else
      onChange({
        entrants: [...entrants, { side: place, field, body, count, details: rules.detailsFor?.(field, lineup) ?? {} }],
      });
  };
  const heads = headsIn(entrants.filter(({ side }) => side === place));
  return (
    <Dialog
      title={props.title}
      verb="Done"
      aside={`${sides[place]?.name}: ${heads}`}
      onSubmit={props.onClose}
      onClose={props.onClose}
    >
      <p class="help">Choose from the catalogue again for another copy.</p>
      <Picker of="names and figures" entries={[...free, ...foes]} listing={describe} onPick={pick} />
    </Dialog>
  );
}
