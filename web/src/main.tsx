import { render } from "preact";
import { App } from "./app";
import { Engine } from "./engine/engine";

render(<App engine={new Engine()} />, document.getElementById("page") as HTMLElement);
