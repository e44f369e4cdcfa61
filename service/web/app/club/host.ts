// The server's addresses and backups. These routes are under `/host`, outside the API, so the client does not have
// them.
import { NO_ANSWER, Refusal } from "../../kit/problems.tsx";
import { adminKey } from "../admin-key.ts";
import { fetchWithAnyKey } from "../api.ts";

export interface Phones {
  /**
   * `listening` and `loopback` are fixed by the server's settings. Otherwise the admin lets phones in or keeps them
   * out.
   */
  reach: "listening" | "loopback" | "let-in" | "kept-out";
  /** The addresses at which a phone may find this page, the likeliest first. */
  addresses: string[];
}

export interface Backup {
  name: string;
  time: number;
  bytes: number;
}

export interface Backups {
  last: Backup | null;
  daysKept: number;
}

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetchWithAnyKey(`host/${path}`, init).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => undefined);
  throw new Refusal(refusal?.error?.message ?? NO_ANSWER);
}

function asAdmin(method: string, path: string, signal?: AbortSignal): Promise<Response> {
  return send(path, { method, signal, headers: { Authorization: `Bearer ${adminKey()}` } });
}

export async function findPhones(signal: AbortSignal): Promise<Phones> {
  return (await send("phones", { signal })).json();
}

export async function letPhonesIn(isLetIn: boolean): Promise<void> {
  await asAdmin(isLetIn ? "PUT" : "DELETE", "phones/let-in");
}

export async function findBackups(signal: AbortSignal): Promise<Backups> {
  return (await asAdmin("GET", "backups", signal)).json();
}

export async function backUpNow(): Promise<Backup> {
  return (await asAdmin("POST", "backups")).json();
}

export async function fetchBackup({ name }: Backup): Promise<Blob> {
  return (await asAdmin("GET", `backups/${encodeURIComponent(name)}`)).blob();
}
