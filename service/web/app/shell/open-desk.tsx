// Opens the game or the table that the address names, and keeps it current until it is left.
import { useEffect } from "preact/hooks";
import { StarkeeperError } from "/client/starkeeper.js";
import { LinkButton } from "../../kit/button.tsx";
import { Screen } from "../../kit/layout.tsx";
import { type Loading, NotLoaded, useLoad } from "../../kit/load.tsx";
import { Refusal } from "../../kit/problems.tsx";
import { SignedOut } from "../club/signed-out.tsx";
import type { Desk } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import { TableDesk } from "../desk/table-desk.ts";
import { seats } from "../seats.ts";
import { DeskFrame } from "./desk-frame.tsx";
import { Frame } from "./frame.tsx";

const RETRY_PAUSE = 3000;

export function OpenGame({ id, path }: { id: string; path: string[] }) {
  return <Opening loading={useLoad((signal) => GameDesk.open(id, signal), [id])} path={path} />;
}

export function OpenTable({ memberId, path }: { memberId: string; path: string[] }) {
  const seat = seats.value.find((one) => one.memberId === memberId);
  const open = async (signal: AbortSignal) => {
    if (!seat && seats.value.length)
      throw new Refusal("That address is someone else's seat. Open the table from your own list.");
    if (!seat) throw new Refusal("This device has not joined that table. Ask its Gamekeeper for an invitation.");
    return TableDesk.open(seat, signal);
  };
  const loading = useLoad(open, [seat?.key]);
  const error = loading.error ?? loading.value?.failure.value;
  useEffect(() => {
    if (!(error instanceof StarkeeperError && error.retryable)) return;
    const timer = setTimeout(loading.retry, RETRY_PAUSE);
    return () => clearTimeout(timer);
  }, [error]);
  if (seat && error instanceof StarkeeperError && ["BAD_KEY", "TABLE_NOT_FOUND"].includes(error.reason)) {
    return (
      <Frame>
        <SignedOut seat={seat} />
      </Frame>
    );
  }
  return <Opening loading={{ ...loading, error }} path={path} />;
}

function Opening({ loading, path }: { loading: Loading<Desk>; path: string[] }) {
  if (loading.value && !loading.error) return <DeskFrame desk={loading.value} path={path} />;
  return (
    <Frame>
      <Screen
        title={loading.error ? "That did not open" : "Opening"}
        actions={Boolean(loading.error) && <LinkButton to="#/">Your games and tables</LinkButton>}
      >
        <NotLoaded from={loading} />
      </Screen>
    </Frame>
  );
}
