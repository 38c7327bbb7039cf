import { render } from "preact";
import { start } from "./actions";
import { takeKey } from "./api";
import { App } from "./app";
import { restoreTheme } from "./header";
import { onChange, state } from "./store";
import "./styles/page.css";

takeKey();
restoreTheme();
// The address of a new run differs only in its key, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
onChange(() => render(<App state={state} />, document.body));
void start();
