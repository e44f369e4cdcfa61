// Keeps tokens and their pieces in the same places, on open ground.
//
// - When a token is first linked to a piece in a scene, the Gamekeeper's browser puts the piece where the token is.
// - When the Gamekeeper drags a token, its piece goes there. When a player drags theirs, that is their move if the
//   rules allow one, and otherwise the token goes back.
// - A token that is dropped against a foe's moves in to hand-to-hand distance, however large the two tokens are.
// - When the rules move a piece, its token follows, but only to a place that everyone may know.
//
// Only a user's drag is sent to the table. A token that follows its piece sends nothing, so there is no loop.
import { type common, StarkeeperError } from "/client/starkeeper.js";
import { placeInput, placeOf } from "../../kit/places.ts";
import { Refusal } from "../../kit/problems.tsx";
import { isInPlay, type SceneView } from "../../kit/turns.ts";
import { type Connection, VIEW } from "./connection.ts";
import { type Grid, groundOf, isSamePlace, type Point, toPixels, toPlace, unitsInACell } from "./scale.ts";

export interface Token {
  id: string;
  pieceId: string;
  /** Its centre, in the map's pixels. */
  at: Point;
  /** In the map's pixels. */
  width: number;
  height: number;
}

/** The host's map, as `Positions` needs it. */
export interface Tabletop {
  grid(): Grid;
  /** Return the tokens that stand for a scene's pieces, with at most one for each piece. */
  tokens(view: SceneView): Token[];
  /** Move a token's centre. The host must be able to tell this move from a user's drag. */
  put(tokenId: string, at: Point): Promise<unknown>;
}

export class Positions {
  readonly #connection: Connection;
  readonly #tabletop: Tabletop;
  /** The place and secrecy of each token's piece at the last `sync`, by `pairingOf`. */
  readonly #seen = new Map<string, string>();
  #latestWork: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection, tabletop: Tabletop) {
    this.#connection = connection;
    this.#tabletop = tabletop;
  }

  /**
   * Put newly linked pieces at their tokens, and make tokens follow pieces that have moved. Owlbear calls this in every
   * browser whenever the scene or the links may have changed. It sends nothing if neither has.
   */
  sync(sceneId: string): Promise<void> {
    return this.#enqueue(sceneId, async (view, board) => {
      const news = new Map<string, string>();
      const newcomers: Token[] = [];
      const moved: Token[] = [];
      for (const token of this.#tabletop.tokens(view)) {
        const piece = pieceOf(view, token);
        const pairing = pairingOf(view, token);
        const state = JSON.stringify([piece?.place, piece?.hidden]);
        if (!piece || !this.#connection.controls(piece) || this.#seen.get(pairing) === state) continue;
        news.set(pairing, state);
        if (this.#seen.has(pairing)) moved.push(token);
        else if (this.#connection.isGamekeeper) newcomers.push(token);
      }
      // The table remembers request ids, so a reload or a second browser does not move the piece a second time.
      const firstTime = (token: Token) => `first/${pairingOf(view, token)}`;
      await this.#drag(view, board, newcomers, firstTime);
      const away = [...newcomers, ...moved].filter((token) => this.#isAwayFromPiece(view, board, token));
      await this.#follow(view, board, away);
      for (const [pairing, state] of news) this.#seen.set(pairing, state);
    });
  }

  /** Send a drag by this browser's user to the table. Every browser that sees one drag must give the same `moveId`. */
  dropped(sceneId: string, token: Token, moveId: string): Promise<void> {
    return this.#enqueue(sceneId, async (view, board) => {
      // If the table cannot be reached, the next `sync` takes the token back.
      this.#seen.set(pairingOf(view, token), "");
      try {
        const meant = this.#movedInToFoe(view, board, token);
        if (this.#connection.isGamekeeper) await this.#drag(view, board, [meant], () => moveId);
        else if (this.#isAwayFromPiece(view, board, token)) await this.#move(view, board, meant, moveId);
      } finally {
        await this.#follow(view, board, [token]);
      }
    });
  }

  /** Put every piece where its token is, as after a change of the map's scale. Only a Gamekeeper can do this. */
  measure(sceneId: string, moveId: string): Promise<void> {
    return this.#enqueue(sceneId, (view, board) =>
      this.#drag(view, board, this.#tabletop.tokens(view), (token) => `${moveId}/${token.id}`),
    );
  }

  #enqueue(sceneId: string, work: (view: SceneView, board: common.Board) => Promise<void>): Promise<void> {
    const working = this.#latestWork.then(() => {
      const view = this.#connection.scenes.peek().find(({ recordId }) => recordId === sceneId);
      const board = view && isInPlay(view) && groundOf(view.scene);
      return board ? work(view, board) : undefined;
    });
    this.#latestWork = working.catch(() => undefined);
    return working;
  }

  /**
   * Return the token moved in to hand-to-hand distance, if it touches a foe's token. Hidden foes are ignored, because
   * everyone would see the token slide towards them.
   */
  #movedInToFoe(view: SceneView, board: common.Board, token: Token): Token {
    const grid = this.#tabletop.grid();
    const side = pieceOf(view, token)?.side;
    const foes = this.#tabletop.tokens(view).filter((other) => {
      const piece = pieceOf(view, other);
      return piece && piece.side !== side && !piece.hidden && !piece.down;
    });
    const gapTo = ({ at, width, height }: Token) =>
      Math.max(
        Math.abs(at.x - token.at.x) - (width + token.width) / 2,
        Math.abs(at.y - token.at.y) - (height + token.height) / 2,
      );
    const [foe] = foes.toSorted((one, other) => gapTo(one) - gapTo(other));
    if (!foe || !board.touch || gapTo(foe) > grid.pixels / 4) return token;
    const touch = (board.touch * grid.pixels) / unitsInACell(grid, board);
    const within = (mine: number, theirs: number) => Math.min(Math.max(mine, theirs - touch), theirs + touch);
    return { ...token, at: { x: within(token.at.x, foe.at.x), y: within(token.at.y, foe.at.y) } };
  }

  #isAwayFromPiece(view: common.View, board: common.Board, token: Token): boolean {
    const place = placeOf(pieceOf(view, token));
    return place !== undefined && !isSamePlace(place, toPlace(token.at, this.#tabletop.grid(), board), board);
  }

  async #drag(view: SceneView, board: common.Board, tokens: Token[], idOf: (token: Token) => string): Promise<void> {
    if (!tokens.length) return;
    const now = await this.#connection.client.get(VIEW, { recordId: view.recordId });
    const command = now.scene?.commands.find(({ drags }) => drags);
    for (const token of tokens) {
      const isOffered = command?.targets.some(({ id }) => id === token.pieceId);
      if (!command || !isOffered || !this.#isAwayFromPiece(now, board, token)) continue;
      await this.#send(view, board, token, command, idOf(token), { targets: [token.pieceId] });
    }
  }

  async #move(view: SceneView, board: common.Board, token: Token, moveId: string): Promise<void> {
    const { scene } = await this.#connection.view(view.recordId, token.pieceId);
    const isMove = (command: common.Command) =>
      command.actor === token.pieceId && placeInput(command)?.reach !== undefined;
    const command = scene?.turn?.actors.includes(token.pieceId) && scene.commands.find(isMove);
    if (!command)
      throw new Refusal(`You cannot move ${pieceOf(view, token)?.name} now. Drag a token only on its own turn.`);
    await this.#send(view, board, token, command, moveId, { moment: scene?.moment });
  }

  async #send(view: SceneView, board: common.Board, token: Token, command: common.Command, id: string, more: object) {
    const inputs = { [placeInput(command)?.key ?? ""]: toPlace(token.at, this.#tabletop.grid(), board) };
    const request = { recordId: view.recordId, commandId: command.id, inputs, omitView: true, ...more };
    try {
      await this.#connection.client.call("commands:run", request, { requestId: id });
    } catch (error) {
      const hasBeenDone = error instanceof StarkeeperError && error.reason === "REQUEST_ID_REUSED";
      if (!hasBeenDone) throw error;
    }
  }

  /**
   * Move tokens to their pieces. The places come from a spectator's view, because every browser sees the tokens. That
   * view is fetched afresh, because the feed may be behind.
   */
  async #follow(view: SceneView, board: common.Board, tokens: Token[]): Promise<void> {
    if (!tokens.length) return;
    const request = { recordId: view.recordId, asSpectator: true };
    const shown = await this.#connection.client.get(VIEW, request).catch(unlessHidden);
    if (!shown) return;
    for (const token of this.#tabletop.tokens(view)) {
      const before = tokens.find(({ id }) => id === token.id);
      // Leave a token that has been dragged again meanwhile. That drag will be handled next.
      const isAtRest = before?.at.x === token.at.x && before.at.y === token.at.y;
      const place = placeOf(pieceOf(shown, token));
      if (!isAtRest || !place || !this.#isAwayFromPiece(shown, board, token)) continue;
      await this.#tabletop.put(token.id, toPixels(place, this.#tabletop.grid(), board));
    }
  }
}

function pairingOf({ recordId }: common.View, { id, pieceId }: Token): string {
  return `${recordId}/${id}/${pieceId}`;
}

function pieceOf({ scene }: common.View, { pieceId }: Token): common.Piece | undefined {
  return scene?.pieces.find(({ id }) => id === pieceId);
}

function unlessHidden(error: unknown): undefined {
  if (!(error instanceof StarkeeperError && error.status === "NOT_FOUND")) throw error;
}
