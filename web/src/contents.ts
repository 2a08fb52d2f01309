// What build.js puts in the page beside the code.
import type { RuleFile } from "./saved/formats";

interface Contents {
  version: string;
  /** The name of the game that a first visit opens on. */
  opening: string;
  shipped: RuleFile[];
  examples: RuleFile[];
  customs: RuleFile[];
  /** The source of engine/worker.ts. */
  worker: string;
  /** WebAssembly, deflated and in base 64. */
  engine: string;
  notices: string;
}

export const contents = JSON.parse(
  document.getElementById("contents")?.textContent ?? "",
) as Contents;
