// The browser's storage. Each value is JSON under a key of its own, so that two tabs that work on
// different things cannot undo each other. What cannot be read is left where it is.
import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";
import { Game, VERSION } from "./formats";

const PREFIX = `gamecalc/${VERSION}/`;
const GAMES = "game/";

/** Fired on the window when the storage is full or forbidden. */
export const STORAGE_FAILED = "gamecalc-storage-failed";

export function load<T>(key: string, shape: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(shape, JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));
  } catch {
    return undefined;
  }
}

export function store(key: string, value: unknown): void {
  try {
    if (value === undefined) {
      localStorage.removeItem(PREFIX + key);
    } else {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
    }
  } catch {
    dispatchEvent(new Event(STORAGE_FAILED));
  }
}

/** Calls `changed` when another tab stores something whose key starts so. */
function useOtherTabs(start: string, changed: () => void): void {
  useEffect(() => {
    const listener = ({ key }: StorageEvent) => {
      if (key?.startsWith(PREFIX + start)) changed();
    };
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }, [start]);
}

/** State that outlives the page, and is the same in every tab. */
export function useStored<T>(
  key: string,
  shape: v.GenericSchema<unknown, T>,
  initial: T,
): [T, (value: T) => void] {
  const [value, setValue] = useState(() => load(key, shape) ?? initial);
  useOtherTabs(key, () => setValue(load(key, shape) ?? initial));
  return [
    value,
    (changed) => {
      store(key, changed);
      setValue(changed);
    },
  ];
}

const byName = (a: Game, b: Game) => a.name.localeCompare(b.name);

function loadGames(): Game[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + GAMES))
      .flatMap((key) => load(key.slice(PREFIX.length), Game) ?? [])
      .sort(byName);
  } catch {
    return [];
  }
}

export interface MyGames {
  games: Game[];
  /** Replaces the game of that name; or with no game, deletes it. */
  put: (name: string, game?: Game) => void;
}

export function useMyGames(): MyGames {
  const [games, setGames] = useState(loadGames);
  useOtherTabs(GAMES, () => setGames(loadGames()));
  const put = (name: string, game?: Game) => {
    store(GAMES + name, game);
    setGames((all) =>
      [...all.filter((other) => other.name !== name), ...(game ? [game] : [])].sort(byName),
    );
  };
  return { games, put };
}
