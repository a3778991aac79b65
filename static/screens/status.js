// How things stand with the computer, and the menu.
import { about, go, shelf, speak, store, sync, ui } from "../app.js";
import { isOpen } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { shareFile } from "../share.js";
import { dateAt } from "../steps.js";
import { unsentExport, unsentNote } from "../unsent.js";

function saveUnsent() {
  const name = `scorebook-unsent-${dateAt(Date.now())}.json`;
  return shareFile(new File([unsentExport(store)], name, { type: "application/json" }));
}

/** All of it is worked out afresh, so none of it outlives its truth. @param {boolean} putOff */
export function statusOf(putOff) {
  const away = sync.server === "away";
  ui.needed &&= sync.server !== "here";
  const warnings = [
    shelf.unsafe &&
      say("This phone's storage is full or blocked. Keep this page open until all is sent."),
    sync.server === "gone" &&
      say(
        "This link has been replaced. Scan the new one to rejoin; unsent play waits on this phone.",
      ),
    sync.trouble,
    away && ui.needed && say("That page needs the computer, which is away. Scoring goes on here."),
  ];
  const note = putOff
    ? say("Something to settle")
    : unsentNote(store) || (away ? say("No connection") : "");
  return {
    away,
    warnings: warnings.flatMap((warning) => (warning ? [speak(warning)] : [])),
    pill: note && {
      text: speak(note),
      urgent: putOff,
      brief: !putOff && sync.server !== "away",
      do: () =>
        putOff
          ? Object.assign(ui, { later: false }) && go({ screen: "home" })
          : go({ screen: "menu" }),
    },
  };
}

/** @param {Game} [game] */
export function menuScreen(game) {
  const visit = (/** @type {string} */ screen) => () => go({ screen, game: game?.id }, true);
  return {
    title: speak(say("More")),
    tab: "more",
    menu: {
      unsent: store.log.length && { text: speak(unsentNote(store)), do: saveUnsent },
      game: game && {
        sheet: visit("sheet"),
        settings: visit("change"),
        end: isOpen(game) && visit("end"),
      },
      help: game?.number ? `games/${game.number}/help` : "help",
      languages: Object.entries(about.languages).map(([code, text]) => ({
        text,
        code,
        do: () => {
          ui.needed = true;
          if (sync.server === "here") sync.language = code;
          sync.run();
        },
      })),
    },
  };
}
