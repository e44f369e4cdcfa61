// Warns the Gamekeeper of a token that gives a secret away: a visible token of a hidden piece, or one with a secret
// name.
import type { Image } from "@owlbear-rodeo/sdk";
import { Button } from "../../kit/button.tsx";
import { useLoad } from "../../kit/load.tsx";
import type { Connection } from "../shared/connection.ts";
import { keyOf, type Linked, linkedTokens, spectatorsViews, subjectsIn, unnumberedName } from "./links.ts";
import { changeTokens } from "./room.ts";

function bearsTrueName({ token, piece }: Linked): boolean {
  return [token.name, token.text.plainText].map(unnumberedName).includes(unnumberedName(piece.name));
}

function hide(token: Image): Promise<void> {
  return changeTokens([token.id], (draft) => {
    draft.visible = false;
  });
}

function rename(token: Image, name: string): Promise<void> {
  return changeTokens([token.id], (draft) => {
    draft.name = name;
    if (draft.text.plainText) draft.text.plainText = name;
  });
}

export function Giveaways({ connection }: { connection: Connection }) {
  const inView = linkedTokens(connection).filter(({ token }) => token.visible);
  const named = inView.filter((one) => one.piece.concealed && !one.piece.hidden && bearsTrueName(one));
  const isNeeded = named.length > 0;
  const load = async () => (isNeeded ? subjectsIn(await spectatorsViews(connection)) : undefined);
  const known = useLoad(load, [isNeeded, connection.version.value]).value;
  const drawShown = ({ token, piece }: Linked) => (
    <div key={token.id} class="advice giveaway help">
      <p>{piece.name} is hidden from players, but its token is not.</p>
      <Button onPress={() => hide(token)}>Hide the token</Button>
    </div>
  );
  const drawNamed = ({ token, piece, link }: Linked) => {
    const alias = known?.get(keyOf(link))?.piece.name;
    if (!alias || alias === piece.name) return null;
    return (
      <div key={token.id} class="advice giveaway help">
        <p>
          Players know {piece.name} only as {alias}, but its token has the true name.
        </p>
        <Button onPress={() => rename(token, alias)}>Rename the token</Button>
      </div>
    );
  };
  return (
    <>
      {inView.filter(({ piece }) => piece.hidden).map(drawShown)}
      {named.map(drawNamed)}
    </>
  );
}
