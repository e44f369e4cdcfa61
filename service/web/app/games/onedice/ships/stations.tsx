// Choosing a ship's officers from the cast. The ship refers to their records, so it follows changes to their sheets.
import "../../../cast/making.css";
import { UsersRound, X } from "lucide";
import type { onedice } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../../../kit/button.tsx";
import { Select } from "../../../../kit/choices.tsx";
import { Empty } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { byName, enumWords, listing } from "../../../../kit/words.ts";
import { type Desk, nameOf, ref } from "../../../desk/desk.ts";
import { sentences } from "../people/words.ts";

export interface Post {
  /** A character's id, or the key of one of the `Unlisted`. */
  who: string;
  stations: onedice.ShipStation[];
}

/** Officers who are stored inside the ship and have no sheet in the cast, by a made-up key. */
export type Unlisted = Record<string, onedice.Character>;

const MOST_OFFICERS = 12;

const stationWords = (station: onedice.ShipStation) => enumWords(station, "SHIP_STATION");

export function postsOn({ officers = [] }: onedice.Ship): { posts: Post[]; unlisted: Unlisted } {
  const unlisted: Unlisted = {};
  const posts = officers.map(({ character, stations }, place) => {
    const who = character.record?.id || `${place}/${character.name}`;
    if (!character.record?.id) unlisted[who] = character;
    return { who, stations };
  });
  return { posts, unlisted };
}

/** Return the posts without anyone who has left the cast since the draft was saved. */
export function stillHere(desk: Desk, posts: Post[], unlisted: Unlisted = {}): Post[] {
  return posts.filter(({ who }) => who in unlisted || desk.views.value.has(who));
}

/** Return the officers in the form that the ship stores. */
export function officersIn(posts: Post[], unlisted: Unlisted = {}) {
  return posts.map(({ who, stations }) => ({ character: unlisted[who] ?? ref(who), stations }));
}

/** Return the officers with their sheets filled in, for a preview. */
export function readOfficers(desk: Desk, posts: Post[], unlisted: Unlisted, signal: AbortSignal) {
  const read = async ({ who, stations }: Post) => ({
    character: unlisted[who] ?? (await desk.read("onedice.Character", who, signal)),
    stations,
  });
  return Promise.all(posts.map(read));
}

interface StationsProps {
  desk: Desk;
  posts: Post[];
  unlisted?: Unlisted;
  onChange(posts: Post[]): void;
}

interface Candidate {
  who: string;
  name: string;
  about: string;
  isParty: boolean;
}

function candidatesFor({ desk, posts, unlisted = {} }: StationsProps): Candidate[] {
  const isAboard = (id: string) => posts.some(({ who }) => who === id);
  const cast = desk
    .all("onedice.Character")
    .filter(({ recordId, notice, setAside }) => isAboard(recordId) || !(notice || setAside))
    .map((view) => ({
      who: view.recordId,
      name: nameOf(view),
      about: sentences(view.piece?.hidden && "Hidden from players.", view.piece?.down && "Unfit for duty."),
      isParty: Boolean(view.piece?.party),
    }));
  const others = Object.entries(unlisted).map(([who, { name }]) => ({
    who,
    name: name || "Someone",
    about: "They have no sheet in the cast, and are lost if they leave.",
    isParty: false,
  }));
  const rank = ({ isParty }: Candidate) => (isParty ? 0 : 1);
  return [...cast, ...others].sort((one, other) => rank(one) - rank(other) || byName(one.name, other.name));
}

export function Stations(props: StationsProps) {
  const { desk, posts, unlisted = {}, onChange } = props;
  const candidates = candidatesFor(props);
  const ids = candidates.map(({ who }) => who);
  const load = async (signal: AbortSignal) => {
    const characters = ids.map((who) => unlisted[who] ?? ref(who));
    const { reply } = await desk.call("onedice/stationChoices:list", { characters }, signal);
    return { stations: reply.stations, ids };
  };
  const loading = useLoad(load, [ids.join(), desk.version.value]);
  if (!candidates.length) {
    return (
      <Empty icon={UsersRound} title="Nobody to post" advice="Officers are characters from the cast. Add some first.">
        <LinkButton to={desk.to("cast", "add", "onedice")}>Add a character</LinkButton>
      </Empty>
    );
  }
  const isAboard = ({ who }: Candidate) => posts.some((post) => post.who === who);
  const open = posts.length < MOST_OFFICERS ? candidates : candidates.filter(isAboard);
  const ashore = open.filter((one) => !isAboard(one));
  const post = (station: onedice.ShipStation, who: string) => {
    const aboard = !who || posts.some((one) => one.who === who) ? posts : [...posts, { who, stations: [] }];
    const changed = (one: Post) => {
      const others = one.stations.filter((held) => held !== station);
      return { ...one, stations: one.who === who ? [...others, station] : others };
    };
    onChange(aboard.map(changed));
  };
  return (
    <Loaded from={loading}>
      {({ stations, ids: listed }) => (
        <>
          <div class="grid">
            {stations.map(({ station, duty, skill, bonuses }) => {
              const option = ({ who, name }: Candidate) => {
                const bonus = bonuses[listed.indexOf(who)] ?? 0;
                return { value: who, label: `${name} (${bonus < 0 ? "" : "+"}${bonus})` };
              };
              return (
                <Select
                  key={station}
                  label={stationWords(station)}
                  help={`${duty} Adds ${skill}.`}
                  options={[{ value: "", label: "Vacant" }, ...open.map(option)]}
                  value={posts.find(({ stations }) => stations.includes(station))?.who ?? ""}
                  onChange={(who) => post(station, who)}
                />
              );
            })}
          </div>
          <Aboard posts={posts} candidates={candidates} onChange={onChange} />
          {ashore.length > 0 && (
            <Select
              label="Bring aboard with no station"
              help="They work each vacant station at which they are the best."
              options={[
                { value: "", label: "Choose someone" },
                ...ashore.map(({ who, name }) => ({ value: who, label: name })),
              ]}
              value=""
              onChange={(who) => onChange([...posts, { who, stations: [] }])}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function Aboard({
  posts,
  candidates,
  onChange,
}: Pick<StationsProps, "posts" | "onChange"> & { candidates: Candidate[] }) {
  if (!posts.length) return null;
  return (
    <>
      <h3 class="caption">Aboard</h3>
      <ul class="stack ruled" aria-label="Aboard">
        {posts.map(({ who, stations }) => {
          const { name, about } = candidates.find((one) => one.who === who) ?? {};
          const work = stations.length ? listing(stations.map(stationWords)) : "Any vacant station";
          const leave = async () => onChange(posts.filter((other) => other.who !== who));
          return (
            <li key={who} class="entry">
              <div>
                <strong>{name}</strong>
                <p class="help">{sentences(`${work}.`, about)}</p>
              </div>
              <Button icon={X} label={`Take ${name} off the ship`} onPress={leave} />
            </li>
          );
        })}
      </ul>
    </>
  );
}
