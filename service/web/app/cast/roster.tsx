import { Archive, ArchiveRestore, Plus, Users } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../kit/button.tsx";
import { SearchField } from "../../kit/fields.tsx";
import { Card, Empty, Screen } from "../../kit/layout.tsx";
import { notify, type Undo } from "../../kit/notify.ts";
import { Bars, Conditions } from "../../kit/pieces.tsx";
import { undoneTogether } from "../../kit/undoing.ts";
import { byName, counted, matches } from "../../kit/words.ts";
import { goInstead } from "../address.ts";
import { CAMPAIGNS, campaignsAt } from "../campaign/campaigns.ts";
import { type Desk, nameOf } from "../desk/desk.ts";
import { Lazy } from "../lazy.tsx";
import { Art } from "./art.tsx";
import { playedBy } from "./sharing.tsx";
import { putAway } from "./sheet.tsx";

const KINDS: Record<string, string> = { Character: "People", Mooks: "People", Ship: "Ships", Vehicle: "Vehicles" };
const PARTY = "The party";
const PENDING = "Awaiting approval";
const FALLEN = "The fallen";
const ASIDE = "Put away";
const GROUPS = [PENDING, PARTY, ...new Set(Object.values(KINDS))];
/** Outside the party, each group shows only this many of its newest at first. */
const MOST_AT_FIRST = 8;

const kindOf = ({ kind }: common.View) => KINDS[kind.replace(/.*\./, "")];

function groupOf(view: common.View): string | undefined {
  if (view.pending) return PENDING;
  if (view.setAside) return ASIDE;
  if (view.piece?.side) return view.piece.side;
  if (view.piece?.party) return PARTY;
  return view.piece?.down ? FALLEN : kindOf(view);
}

const isOwn = (desk: Desk, { piece }: common.View) => !desk.isGamekeeper && piece !== undefined && desk.controls(piece);

/** Return the groups' headings. A piece whose sheet names a side, as an empire's ship does, goes under that side. */
function groupsIn(cast: common.View[]): string[] {
  const sides = cast.flatMap(({ piece }) => piece?.side || []).sort(byName);
  return [...new Set([...GROUPS, ...sides])];
}

/** A player who opens the table, and plays just one character, is taken to its sheet. */
function useLanding(desk: Desk, cast: common.View[]): void {
  useLayoutEffect(() => {
    const own = cast.filter((view) => isOwn(desk, view) && groupOf(view) === PARTY);
    const people = own.filter((view) => kindOf(view) === KINDS.Character);
    const [only, ...more] = people.length ? people : own;
    const hasJustOpened = location.hash.replace(/\/$/, "") === desk.to();
    if (hasJustOpened && only && !more.length) goInstead(desk.to("cast", only.recordId));
  }, [desk]);
}

export function Roster({ desk, search, onSearch }: { desk: Desk; search: string; onSearch(search: string): void }) {
  const cast = desk.everything.filter(kindOf);
  useLanding(desk, cast);
  const add = desk.mayAct && (
    <LinkButton look="primary" icon={Plus} to={desk.to("cast", "add")}>
      Add to the cast
    </LinkButton>
  );
  if (!cast.length) {
    return (
      <Screen title="Cast">
        <Empty icon={Users} title="Nobody is here yet" advice="Characters and ships are kept here, each with a sheet.">
          {add}
        </Empty>
      </Screen>
    );
  }
  const found = cast.filter(({ piece }) => piece && matches(search, piece.name, piece.subtitle, playedBy(desk, piece)));
  const inGroup = (group: string) => found.filter((view) => groupOf(view) === group);
  const isOutside = (group: string) => group !== PARTY && group !== PENDING;
  const folded = [FALLEN, ASIDE].filter((group) => inGroup(group).length);
  return (
    <Screen title="Cast" actions={add}>
      <SearchField label="Search the cast" value={search} onChange={onSearch} />
      {groupsIn(found)
        .filter((group) => inGroup(group).length)
        .map((group) => (
          <section key={group} class="stack" aria-label={group}>
            <h2 class="caption">{group}</h2>
            <Cards desk={desk} views={inGroup(group)} isSmall={isOutside(group)} isCut={isOutside(group) && !search} />
            {group === PARTY && !search && <WholeParty desk={desk} />}
          </section>
        ))}
      {folded.map((group) => (
        <details key={group} open={search !== ""}>
          <summary>
            {group} ({inGroup(group).length})
          </summary>
          <div class="stack">
            {group === FALLEN && desk.mayManage && <PutAllAway desk={desk} views={inGroup(group)} />}
            <Cards desk={desk} views={inGroup(group)} isSmall />
          </div>
        </details>
      ))}
      {!found.length && <p class="muted">Nobody matches that search.</p>}
    </Screen>
  );
}

/**
 * `views` must be oldest first. The user's own cards are drawn first, then people before other things, each by name.
 */
function Cards(props: { desk: Desk; views: common.View[]; isSmall: boolean; isCut?: boolean }) {
  const { desk, views, isSmall, isCut } = props;
  const [showsAll, setShowsAll] = useState(false);
  const drawn = isCut && !showsAll ? views.slice(-MOST_AT_FIRST) : [...views];
  const ownRank = (view: common.View) => (isOwn(desk, view) ? 0 : 1);
  const kindRank = (view: common.View) => (kindOf(view) === KINDS.Character ? 0 : 1);
  drawn.sort(
    (one, other) =>
      ownRank(one) - ownRank(other) || kindRank(one) - kindRank(other) || byName(nameOf(one), nameOf(other)),
  );
  return (
    <>
      <div class={isSmall ? "grid cast-cards small-cards" : "grid cast-cards"}>
        {drawn.map((view) => (
          <PieceCard key={view.recordId} desk={desk} view={view} />
        ))}
      </div>
      {isCut && views.length > MOST_AT_FIRST && (
        <div>
          <Button look="quiet" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show only the newest" : `Show ${views.length - drawn.length} more`}
          </Button>
        </div>
      )}
    </>
  );
}

function PutAllAway({ desk, views }: { desk: Desk; views: common.View[] }) {
  const putAllAway = async () => {
    const undos: (Undo | undefined)[] = [];
    for (const { recordId } of views) undos.push((await desk.setAside(recordId, true)).undo);
    notify(`Put ${counted(views.length, "sheet")} away.`, { undo: undoneTogether(undos) });
  };
  return (
    <div>
      <Button icon={Archive} onPress={putAllAway}>
        Put them all away
      </Button>
    </div>
  );
}

function WholeParty({ desk }: { desk: Desk }) {
  if (!desk.isGamekeeper) return null;
  return (
    <>
      {campaignsAt(desk).map((game) => {
        const load = CAMPAIGNS[game]?.party;
        return load && <Lazy key={game} load={load} props={{ desk }} />;
      })}
    </>
  );
}

function PieceCard({ desk, view }: { desk: Desk; view: common.View }) {
  const { piece, recordId, setAside } = view;
  if (!piece) return null;
  const about = [piece.subtitle, playedBy(desk, piece)].filter(Boolean).join(" · ");
  const verb = setAside ? "Bring back" : "Put away";
  return (
    <Card title={piece.name} about={about} to={desk.to("cast", recordId)} art={<Art desk={desk} piece={piece} />}>
      {!setAside && <Bars piece={piece} most={2} />}
      <div class="row spread card-foot">
        <Conditions piece={piece} />
        {desk.mayManage && (setAside || piece.down) && (
          <Button
            look="quiet"
            icon={setAside ? ArchiveRestore : Archive}
            label={`${verb}: ${piece.name}`}
            onPress={() => putAway(desk, view, !setAside)}
          >
            {verb}
          </Button>
        )}
      </div>
    </Card>
  );
}
