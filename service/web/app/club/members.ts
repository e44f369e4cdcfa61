import type { common } from "/client/starkeeper.js";
import type { Option } from "../../kit/choices.tsx";
import { enumWords } from "../../kit/words.ts";

export const ROLES: Option<common.Role>[] = [
  { value: "ROLE_PLAYER", label: "Player", help: "Rolls, and acts for their own characters." },
  { value: "ROLE_SPECTATOR", label: "Spectator", help: "Watches, and sees no secrets." },
  { value: "ROLE_GAMEKEEPER", label: "Gamekeeper", help: "Runs the table, and sees every secret." },
];

export const roleWords = (role: common.Role): string => enumWords(role, "ROLE");

/** Return `Pat, Player`. A Gamekeeper who gave no name is already called `Gamekeeper`, so the role is not repeated. */
export function seatWords({ name, role }: { name: string; role: common.Role }): string {
  return [...new Set([name, roleWords(role)])].filter(Boolean).join(", ");
}

/** Number the members who share a name, in the order that they joined. The server does the same in its commands. */
export function toldApart(members: readonly common.Member[]): common.Member[] {
  return members.map((member) => {
    const namesakes = members.filter(({ name }) => name.toLowerCase() === member.name.toLowerCase());
    return namesakes.length > 1 ? { ...member, name: `${member.name} (${namesakes.indexOf(member) + 1})` } : member;
  });
}

export function namesById(members: readonly common.Member[]): Map<string, string> {
  return new Map(members.map(({ id, name }) => [id, name]));
}

export const thisTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

const DEVICES = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android device",
  Windows: "Windows PC",
  Macintosh: "Mac",
  Linux: "Linux PC",
};

export function thisDevice(): string {
  return Object.entries(DEVICES).find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? "Browser";
}
