// The pool comes first, because it begins to load the solver and a worker.
import "./worker/pool";
import "./ui/theme.css";
import "./ui/layout.css";
import "./ui/screen.css";

import { render } from "preact";

import { App } from "./app";

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
render(<App />, root);

// There are service workers only on HTTPS and localhost. Storing the site waits for the first answer.
if ("serviceWorker" in navigator && import.meta.env.PROD) {
  setTimeout(() => void navigator.serviceWorker.register("offline.js"), 1000);
}
