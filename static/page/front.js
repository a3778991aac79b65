// The front page. Only a browser that has opened a scorebook needs the script that lists them.
import { isOnceForgotten, olderLink, scorebookIds } from "./door.js";
import { guardTaps } from "./taps.js";

const script = document.createElement("script");

function fetchListIfNeeded() {
  const isNeeded = scorebookIds().length || olderLink() || isOnceForgotten();
  if (!isNeeded || script.src) return;
  script.src = document.getElementById("scorebooks")?.dataset.script ?? "";
  document.head.append(script);
}

fetchListIfNeeded();
addEventListener("pageshow", fetchListIfNeeded); // as on Back from a new scorebook
guardTaps();
