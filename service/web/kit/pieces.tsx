// A piece of any game, drawn from its view.
import type { common } from "/client/starkeeper.js";
import { Bar } from "./bars.tsx";
import { Tag } from "./layout.tsx";

const LONGEST_FIGURE = 6;

export function Bars({ piece, most }: { piece: common.Piece; most?: number }) {
  if (!piece.bars.length) return null;
  return (
    <div class="bars">
      {piece.bars.slice(0, most).map((bar) => (
        <Bar key={bar.key} label={bar.label} value={bar.value} max={bar.max} />
      ))}
    </div>
  );
}

/** Return how much of a piece is kept from players, or an empty text if nothing is. */
export function secrecyWords({ hidden, concealed }: common.Piece): string {
  if (hidden) return "Hidden from players";
  return concealed ? "Partly concealed" : "";
}

/** Tags for a piece's conditions, and for how much of it is kept from players. */
export function Conditions({ piece }: { piece: common.Piece }) {
  const secrecy = secrecyWords(piece);
  if (!secrecy && !piece.conditions.length) return null;
  return (
    <div class="tags row">
      {secrecy && <Tag>{secrecy}</Tag>}
      {piece.conditions.map(({ key, label, help }) => (
        <Tag key={key} tone="alert" hint={help}>
          {label}
        </Tag>
      ))}
    </div>
  );
}

/** A piece's conditions, each with what it does, since a touch screen shows no tooltips. */
export function ConditionsExplained({ piece }: { piece: common.Piece }) {
  if (!piece.conditions.length) return null;
  return (
    <ul class="field small" aria-label="Conditions">
      {piece.conditions.map(({ key, label, help }) => (
        <li key={key}>
          <Tag tone="alert">{label}</Tag> {help}
        </li>
      ))}
    </ul>
  );
}

/** Draws short figures in boxes, and the other facts in lines under them. */
export function Facts({ facts }: { facts: readonly common.Fact[] }) {
  const isFigure = ({ label, text }: common.Fact) => label !== "" && text.length <= LONGEST_FIGURE && /\d/.test(text);
  const figures = facts.filter(isFigure);
  const boxed = figures.length > 1 ? figures : [];
  const lines = facts.filter((fact) => !boxed.includes(fact));
  return (
    <>
      {boxed.length > 0 && <FactList look="stats" facts={boxed} />}
      {lines.length > 0 && <FactList look="facts" facts={lines} />}
    </>
  );
}

function FactList({ look, facts }: { look: string; facts: readonly common.Fact[] }) {
  return (
    <dl class={look}>
      {facts.map(({ label, text }, place) => (
        <div key={place}>
          <dt class={label ? "" : "unseen"}>{label || "Note"}</dt>
          <dd class={label ? "" : "whole-line"}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
