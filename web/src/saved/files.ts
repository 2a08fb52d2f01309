// Files on the reader's device, and paper.
import { withParents } from "../games";
import type { Game } from "./formats";

/** As in the engine. */
export const MOST_FILE_BYTES = 4 << 20;

export const ENCODINGS = ["gbk", "big5", "shift_jis", "utf-16le", "utf-16be", "windows-1252"];

/** The files that none of the others names. It throws if one is not valid in the encoding. */
export async function readGames(chosen: File[], encoding: string): Promise<Game[]> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const files = await Promise.all(
    chosen.map(async (file) => ({
      name: file.name.replace(/^[.-]/, "_"),
      text: decoder.decode(await file.arrayBuffer()),
    })),
  );
  const games = files.map((file) => withParents(file, files));
  const isParent = (game: Game) =>
    games.some(({ parents }) => parents.some(({ name }) => name === game.name));
  return games.every(isParent) ? games : games.filter((game) => !isParent(game));
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  // With a type of text, some phones would add ".txt" to the name.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Prints a report as a document of its own, so that its own style for paper holds. */
export function print(html: string): void {
  document.querySelector("iframe.paper")?.remove();
  const frame = document.createElement("iframe");
  frame.className = "paper";
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.setAttribute("aria-hidden", "true");
  frame.tabIndex = -1;
  frame.onload = () => frame.contentWindow?.print();
  frame.srcdoc = html;
  document.body.append(frame);
}
