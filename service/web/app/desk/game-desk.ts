import { computed, signal } from "@preact/signals";
import type { common, Messages, Packed } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import { type Outcome, report, type Undo } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { listing } from "../../kit/words.ts";
import { api } from "../api.ts";
import { type GameKey, gameOf } from "../games/games.ts";
import { LONE_PLAYER, playersTrace } from "./alone.ts";
import type { Kind, NewThing, OptionsOf, Played, Ran, Request, Route } from "./desk.ts";
import { Desk, kindIn, nameOf, pack, unpacked } from "./desk.ts";
import { entryFor } from "./game-log.ts";
import { asViewed, changesIn, etagIn, filledFrom, newThing, thingIn, whole } from "./game-things.ts";
import { GameViews } from "./game-views.ts";
import { keepPictures, preparedPicture, withKeptPictures, withoutPictures } from "./pictures.ts";
import { idIn, keptIn, reduced, type Value } from "./references.ts";
import type { Change, SavedGame, Thing } from "./saved-games.ts";
import { changeGame, etagOf, isEmpty, noteAlone, Overtaken, readGame, undoStep, watchGames } from "./saved-games.ts";

const RECONNECT_PAUSE = 3000;
const LATEST_BATTLES = 3;
const PRINTS = /:(print|render)$/;

/** A game that is kept in this browser, and needs no key. The server applies the rules, but stores nothing. */
export class GameDesk extends Desk {
  protected readonly home: string[];
  readonly saved;
  readonly title = computed(() => this.saved.value.title);
  readonly #briefs = new GameViews();
  readonly views = this.#briefs.views;
  readonly faults = this.#briefs.faults;
  readonly failure = this.#briefs.failure;
  readonly version = computed(() => {
    const { things, options, alone } = this.saved.value;
    return JSON.stringify([things.map(etagOf), options, alone, !this.failure.value]);
  });

  readonly isGamekeeper = true;
  readonly mayAct = true;
  /** The latest command, so that a second try of it does not act again. */
  #lastRun: { requestId: string; running: Promise<Ran> } | undefined;

  private constructor(saved: SavedGame) {
    super();
    this.home = ["game", saved.id];
    this.saved = signal(saved);
  }

  static async open(id: string, signal: AbortSignal): Promise<GameDesk> {
    const saved = await readGame(id);
    if (!saved) throw new Refusal("This browser has no such game. A game belongs to the browser that made it.");
    const desk = new GameDesk(saved);
    watchGames((changed) => changed === id && desk.catchUp().catch(report), signal);
    await desk.#show(saved);
    desk.#reconnect(signal).catch(report);
    return desk;
  }

  async #reconnect(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      if (this.failure.value) await this.catchUp();
      await new Promise((resume) => setTimeout(resume, RECONNECT_PAUSE));
    }
  }

  /** Load whatever has been saved since, perhaps by another tab. */
  async catchUp(): Promise<void> {
    await this.#show((await readGame(this.saved.value.id)) ?? this.saved.value);
  }

  get game(): GameKey {
    return this.saved.value.game;
  }

  versionOf(id: string): string {
    return etagIn(this.saved.value.things.find((thing) => thing.id === id)?.value.record ?? {}) ?? "";
  }

  override playsAlone(sceneId: string): boolean {
    return this.saved.value.alone?.includes(sceneId) ?? false;
  }

  async setAlone(sceneId: string, isAlone: boolean): Promise<void> {
    await this.#show(await noteAlone(this.saved.value.id, sceneId, isAlone));
  }

  controls(piece: common.Piece, sceneId?: string): boolean {
    return !this.playsAlone(sceneId ?? "") || piece.controllers.includes(LONE_PLAYER);
  }

  options<Game extends GameKey>(game: Game): OptionsOf<Game> {
    return this.saved.value.options[game] ?? {};
  }

  async setOptions<Game extends GameKey>(game: Game, change: (before: OptionsOf<Game>) => OptionsOf<Game>) {
    const from = this.saved.value;
    const options = change(this.options(game));
    const follow = async ({ id, kind }: Thing) => {
      const value = pack(kind, whole(from, id));
      const rules = { options: pack(`${game}.Options`, options), optionsBefore: this.packedOptions(kind) };
      return unpacked<Value>((await api.call("edits:apply", { value, before: value, ...rules })).value);
    };
    const sound = from.things.filter(({ id, kind }) => gameOf(kind) === game && !this.faults.value.has(id));
    const followed = await Promise.all(sound.map(follow));
    return this.#save(from, { things: changesIn(from, followed), options: { ...from.options, [game]: options } });
  }

  async read<K extends Kind>(_: K, id: string): Promise<Messages[K]> {
    return whole(this.saved.value, id) as unknown as Messages[K];
  }

  async view(id: string, focus?: string, signal?: AbortSignal): Promise<common.View> {
    const brief = this.views.value.get(id);
    if (brief && this.faults.value.has(id)) return brief;
    const request = { ...this.#surroundings(this.saved.value, id), focus, focusOnly: true };
    return this.#labelled(await api.call("views:describe", request, { signal }), id);
  }

  #labelled(view: common.View, id: string): common.View {
    return { ...view, recordId: id, setAside: this.saved.value.setAside?.includes(id) };
  }

  viewAs(id: string, _: undefined, signal?: AbortSignal): Promise<common.View> {
    return api.call("views:describe", { ...this.#surroundings(this.saved.value, id), asSpectator: true }, { signal });
  }

  async draft({ recordId }: common.View, draft: common.DraftCommand, signal?: AbortSignal) {
    const request = { ...this.#surroundings(this.saved.value, recordId), draft };
    return (await api.call("views:describe", request, { signal })).piece?.commands[0];
  }

  run(view: common.View, command: common.Command, answers: Partial<Answers>, requestId: string): Promise<Ran> {
    if (this.#lastRun?.requestId === requestId) return this.#lastRun.running;
    const running = this.#run(view, command, answers);
    this.#lastRun = { requestId, running };
    running.catch(() => {
      if (this.#lastRun?.running === running) this.#lastRun = undefined;
    });
    return running;
  }

  async #run(view: common.View, command: common.Command, { targets, inputs }: Partial<Answers>): Promise<Ran> {
    const from = this.saved.value;
    const dice = this.diceFor();
    const offered = { commandId: command.id, moment: view.scene?.moment, focusOnly: true };
    const sent = this.#surroundings(from, view.recordId);
    const request = { ...sent, ...offered, targets, inputs, dice };
    const { value, others, trace: wholeTrace, summary, view: after } = await api.call("commands:run", request);
    const trace = sent.aloneAs ? playersTrace(wholeTrace) : wholeTrace;
    const made = others.filter((other) => !idIn(other)).map((other) => newThing(kindIn(other), unpacked(other)));
    // A thing comes back once more for each other thing that holds it. Only the copies that the command changed are
    // saved.
    const changed = [value, ...others].flatMap((packed) => changesIn(from, unpacked(packed)));
    const outcome = await this.#save(from, { things: [...changed, ...made] }, trace, summary);
    const isLatest = outcome.undo?.isOpen() ?? this.saved.value === from;
    // The reply's view lacks the ids of new things, so it is not used if the command made any.
    const now = after && isLatest && !made.length ? this.#labelled(after, view.recordId) : undefined;
    return { ...outcome, trace, summary: () => summary, made: made.map(({ id }) => id), view: now };
  }

  async call<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Played<R>> {
    const from = this.saved.value;
    const sent = filledFrom(from, request);
    const pictured = PRINTS.test(route) ? await withKeptPictures(from.id, sent) : sent;
    const reply = await this.tryOut(route, pictured as Request<R>, signal);
    const { trace } = reply as Outcome;
    const outcome = sent.quote ? {} : await this.#save(from, { things: changesIn(from, reply) }, trace);
    return { ...outcome, reply, trace };
  }

  /**
   * Make a call that starts a scene, and save the scene, which is in the reply's `field`. Its cast is saved as
   * references.
   */
  async start(route: Route, request: object, kind: Kind, field: string, isAlone: boolean): Promise<Ran> {
    const from = this.saved.value;
    const sent = filledFrom(from, request);
    const reply = (await this.tryOut(route, sent)) as Value & Outcome;
    const scene = newThing(kind, reply[field] as Value);
    const trace = isAlone ? playersTrace(reply.trace) : reply.trace;
    if (isAlone) await noteAlone(from.id, scene.id, true);
    const outcome = await this.#save(
      from,
      { things: [...changesIn(from, reply), scene] },
      trace,
      `The ${field} begins.`,
    );
    return { ...outcome, trace, made: [scene.id] };
  }

  async add(things: NewThing[]) {
    const from = this.saved.value;
    const complete = async ({ kind, value }: NewThing) => newThing(kind, await this.#revised(from, kind, value));
    const [bare, images] = withoutPictures(things);
    const added = await Promise.all(bare.map(complete));
    await keepPictures(from, images);
    return { ...(await this.#save(from, { things: added })), ids: added.map(({ id }) => id) };
  }

  async replace(kind: Kind, id: string, value: object): Promise<Outcome> {
    const from = this.saved.value;
    const before = whole(from, id);
    const { record = before.record, portrait = before.portrait } = value as Value;
    if (etagIn(record) !== etagIn(before.record)) throw new Overtaken();
    const revised = await this.#revised(from, kind, value, this.faults.value.has(id) ? undefined : pack(kind, before));
    return this.#save(from, { things: [{ id, kind, value: reduced({ ...revised, portrait }) }] });
  }

  picture(digest: string): Promise<Blob | undefined> {
    return preparedPicture(this.saved.value.id, digest);
  }

  async setPortrait(id: string, image: string | undefined): Promise<Outcome> {
    const prepared = image ? await api.call("portraits:prepare", { image }) : undefined;
    if (prepared) await keepPictures(this.saved.value, new Map([[prepared.digest, prepared.image]]), true);
    const from = this.saved.value;
    const thing = thingIn(from, id);
    const portrait = prepared && { digest: prepared.digest };
    return this.#save(from, { things: [{ ...thing, value: { ...thing.value, portrait } }] });
  }

  async remove(id: string): Promise<Outcome> {
    const from = this.saved.value;
    const holders = from.things.filter((thing) => thing.id !== id && keptIn(thing.value).has(id));
    const names = holders.flatMap((holder) => this.views.value.get(holder.id) ?? []).map(nameOf);
    if (holders.length) throw new Refusal(`This is part of ${listing(names)}. Take it out of there first.`);
    return this.#save(from, { things: [{ id, kind: thingIn(from, id).kind }] });
  }

  setAside(id: string, isAside: boolean): Promise<Outcome> {
    return this.#save(this.saved.value, { setAside: { id, isAside } });
  }

  rename(title: string): Promise<Outcome> {
    return this.#save(this.saved.value, { title });
  }

  /** Save a correction to a refused thing, or to its game's house rules, even if the server still refuses the thing. */
  async mend(thing: Thing, options: object | undefined): Promise<Outcome> {
    const from = this.saved.value;
    const game = gameOf(thing.kind);
    const hasNewRules = game && JSON.stringify(options) !== JSON.stringify(this.options(game));
    const change = hasNewRules
      ? { options: { ...from.options, [game]: options } }
      : { things: [{ ...thing, isUnchecked: true }] };
    return this.#save(from, change);
  }

  /** The Undo of the latest change. It still works after a reload. */
  get lastUndo(): Undo | undefined {
    const step = this.saved.value.undos.at(-1)?.step;
    return step === undefined ? undefined : this.#undo(step);
  }

  async #revised(from: SavedGame, kind: Kind, given: object, before?: Packed): Promise<Value> {
    const value = pack(kind, filledFrom(from, given));
    const options = this.packedOptions(kind);
    return unpacked((await api.call("edits:apply", { value, before, options, optionsBefore: options })).value);
  }

  /**
   * Return the fields that a view's request needs: the thing, the house rules, and everyone whom its commands may be
   * aimed at.
   */
  #surroundings(from: SavedGame, id: string) {
    const { kind } = thingIn(from, id);
    const isScene = (one: string) => this.views.value.get(one)?.scene !== undefined;
    const isSound = (other: Thing) => !this.faults.value.has(other.id);
    const prizesLieIn = kind === "onedice.Ship" ? this.#battlesOver() : [];
    const isBeside = (other: Thing) =>
      other.id !== id && gameOf(other.kind) === gameOf(kind) && (!isScene(other.id) || prizesLieIn.includes(other.id));
    const others = isScene(id)
      ? []
      : from.things
          .filter((other) => isBeside(other) && isSound(other) && !from.setAside?.includes(other.id))
          .map((other) => pack(other.kind, whole(from, other.id)));
    return { ...asViewed(from, id), others, options: this.packedOptions(kind) };
  }

  async #show(saved: SavedGame): Promise<void> {
    this.saved.value = saved;
    await this.#briefs.update(saved);
  }

  /** Return the ids of the latest battles to have ended. A winning ship's sheet offers the beaten ships as prizes. */
  #battlesOver(): string[] {
    const over = this.all("onedice.Battle").filter(({ scene }) => scene?.turn?.over);
    return over.slice(-LATEST_BATTLES).map(({ recordId }) => recordId);
  }

  async #save(from: SavedGame, change: Change, trace?: Outcome["trace"], summary?: string): Promise<Outcome> {
    if (isEmpty(change) && !trace?.rolls?.length) return {};
    const entry = entryFor(from, change, trace, summary);
    await this.#show(await changeGame(from, change, entry));
    return { undo: this.#undo(entry.step) };
  }

  #undo(step: string): Undo {
    return {
      isOpen: () => this.saved.value.undos.at(-1)?.step === step,
      run: async () => this.#show(await undoStep(this.saved.value.id, step)),
    };
  }
}
