// The frame around the views, and the state that they share.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { safeParse } from "valibot";
import { contents } from "./contents";
import type { Engine } from "./engine/engine";
import { freeName, isSameGame, openingGame } from "./games";
import { type Page, PageContext } from "./page";
import { Die } from "./parts/dice";
import { Fold } from "./parts/fields";
import { Icon } from "./parts/icon";
import { Desk, Language, Seating, View } from "./saved/formats";
import { enquiryAbout, readLink } from "./saved/link";
import { load, STORAGE_FAILED, store, useMyGames, useStored } from "./saved/storage";
import { Gallery } from "./views/gallery";
import { HouseRules } from "./views/house";
import { Odds } from "./views/odds";
import { AtTheTable } from "./views/table";
import { sayer, type Word } from "./words";

const BLANK_DESK: Desk = { ...enquiryAbout(openingGame), isMine: false };

export function App({ engine }: { engine: Engine }) {
  const byBrowser = navigator.language.startsWith("zh") ? "zh" : "en";
  const [language, setLanguage] = useStored("language", Language, byBrowser);
  const [seating, setSeating] = useStored("seating", Seating, { game: openingGame, names: "" });
  const [isSeating, setIsSeating] = useState(false);
  const mine = useMyGames();
  const [view, setView] = useState(() => load("view", View) ?? "odds");
  const [desk, setDesk] = useState(() => load("desk", Desk) ?? BLANK_DESK);
  const [openings, setOpenings] = useState(0); // each gives the odds view a fresh start
  const [alert, setAlert] = useState<Word>();
  const say = sayer(language);
  const plainAddress = location.href.replace(/#.*/, "");

  const go = (next: View) => {
    if (next !== view) history.pushState(next, "", plainAddress);
    store("view", next);
    setView(next);
    scrollTo(0, 0);
  };

  // What a link opened is stored only once the reader changes something.
  const changeDesk = (changed: Desk) => {
    if (location.hash !== "") history.replaceState(view, "", plainAddress);
    store("view", "odds");
    store("desk", changed);
    setDesk(changed);
  };

  useLayoutEffect(() => {
    const follow = () => {
      const linked = readLink(location.hash);
      const visited = safeParse(View, history.state);
      setAlert(typeof linked === "string" ? linked : undefined);
      if (typeof linked === "object") {
        setDesk({ ...linked, isMine: false });
        setOpenings((count) => count + 1);
        setView("odds");
      } else if (visited.success) {
        setView(visited.output);
      }
    };
    follow();
    history.replaceState(history.state ?? view, "");
    addEventListener("popstate", follow);
    addEventListener(STORAGE_FAILED, () => setAlert("storageFailed"));
  }, []);

  useEffect(() => {
    document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
    document.title = `gamecalc · ${say("motto")}`;
  }, [language]);

  const page: Page = {
    engine,
    say,
    mine,
    inLanguage: (job) => ({ ...job, options: { lang: language, ...job.options } }),
    open(game, isNew = false) {
      const isKept = mine.games.some((other) => isSameGame(other, game));
      if (isNew && !isKept) {
        game = { ...game, name: freeName(game.name, [...mine.games, ...game.parents]) };
      }
      if (isNew) mine.put(game.name, game);
      go("odds");
      changeDesk({ ...enquiryAbout(game), isMine: isNew || isKept });
      setOpenings(openings + 1);
    },
    play(game) {
      setSeating({ ...seating, game });
      setIsSeating(true);
      go("table");
    },
  };

  return (
    <PageContext.Provider value={page}>
      <header>
        <h1>
          <Die face="4" />
          gamecalc
        </h1>
        <nav aria-label={say("views")}>
          {View.options.map((name) => (
            <button key={name} aria-current={name === view && "page"} onClick={() => go(name)}>
              <Icon name={name} />
              {say(name)}
            </button>
          ))}
        </nav>
        <button
          class="language"
          lang={language === "zh" ? "en" : "zh-Hans"}
          onClick={() => setLanguage(language === "zh" ? "en" : "zh")}
        >
          {say("otherLanguage")}
        </button>
      </header>
      <main class={view}>
        {alert && (
          <p class="alert" role="alert">
            {say(alert)}
            <button onClick={() => setAlert(undefined)}>{say("close")}</button>
          </p>
        )}
        {view === "games" && <Gallery />}
        {view === "odds" && <Odds key={openings} desk={desk} onChange={changeDesk} />}
        {view === "house" && <HouseRules />}
        {view === "table" && <AtTheTable {...{ seating, setSeating, isSeating, setIsSeating }} />}
      </main>
      <footer>
        <p>{say("about", contents.version)}</p>
        <Fold summary={say("notices")}>
          <pre lang="en">{contents.notices}</pre>
        </Fold>
      </footer>
    </PageContext.Provider>
  );
}
