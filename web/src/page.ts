// What every part of the page can reach.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Engine } from "./engine/engine";
import type { Job } from "./engine/protocol";
import type { Game } from "./saved/formats";
import type { MyGames } from "./saved/storage";
import type { Say } from "./words";

export interface Page {
  engine: Engine;
  say: Say;
  /** The job, asked in the page's language. */
  inLanguage: (job: Job) => Job;
  mine: MyGames;
  /** Shows the game in the editor. One that `isNew` first joins the reader's own. */
  open: (game: Game, isNew?: boolean) => void;
  /** Goes to the table, to seat players for the game. */
  play: (game: Game) => void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext) as Page;
