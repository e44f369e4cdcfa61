import "./making.css";
import type { common } from "/client/starkeeper.js";
import { Panel } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { Bars, Facts } from "../../kit/pieces.tsx";
import { api } from "../api.ts";
import { type Desk, type Kind, pack } from "../desk/desk.ts";

interface PreviewProps {
  desk: Desk;
  kind: Kind;
  value: object;
  /** The keys of the sections to show, if not all. */
  sections?: readonly string[];
}

/** The sheet of something that is not kept yet. Give the same `value` object for as long as it is unchanged. */
export function Preview({ desk, kind, value, sections }: PreviewProps) {
  const isWanted = ({ key = "" }: common.Section) => sections?.includes(key) ?? true;
  const describe = (signal: AbortSignal) =>
    api.call("views:describe", { value: pack(kind, value), options: desk.packedOptions(kind) }, { signal });
  return (
    <Loaded from={useLoad(describe, [kind, value])}>
      {({ piece }) =>
        piece && (
          <Panel title="The sheet">
            <div>
              <h3>{piece.name}</h3>
              <p class="help">{piece.subtitle}</p>
            </div>
            <div class="preview-bars">
              <Bars piece={piece} />
            </div>
            {piece.facts.filter(isWanted).map(({ title, facts }) => (
              <div key={title} class="field">
                <h4 class="caption">{title}</h4>
                <Facts facts={facts} />
              </div>
            ))}
          </Panel>
        )
      }
    </Loaded>
  );
}
