// The front page. Only a browser that has opened a scorebook needs the script that lists them.
import { olderLink, scorebookIds } from "./door.js";
import { guardTaps } from "./taps.js";

if (scorebookIds().length || olderLink()) {
  const src = document.getElementById("scorebooks")?.dataset.script;
  document.head.append(Object.assign(document.createElement("script"), { src }));
}
guardTaps();
