// How things stand with the computer, and the menu.

import { draftName } from "../book/draft.js";
import { takeComputersTime } from "../book/evenings.js";
import { unsentFile } from "../book/parcel.js";
import { shareFile } from "../page/share.js";
import { dateAt } from "../scoring/calendar.js";
import { isOpen } from "../scoring/game.js";
import { cached, sum } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { about, book, go, shelf, speak, sync, ui } from "./app.js";
import { fullDate, longDate } from "./parts.js";
import { isolated } from "./voice.js";

function saveUnsent() {
  const name = `scorebook-unsent-${dateAt(book.clock.now())}.json`;
  return shareFile(new File([unsentFile(book)], name, { type: "application/json" }));
}

/** @type {(held: HeldGame) => number} */
const unsentRounds = cached(
  ({ game, edited }) => game.rounds.filter(({ id }) => edited.includes(id)).length,
);

function unsentNote() {
  const rounds = sum(book.unsentGames.map(unsentRounds));
  if (rounds) return sayN("%(num)s round to send", "%(num)s rounds to send", rounds);
  const begun = book.unsentGames.filter(({ game }) => !game.number).length;
  if (begun) return sayN("%(num)s game to send", "%(num)s games to send", begun);
  return book.hasUnsent ? say("Changes to send") : "";
}

/**
 * This phone stays with its games under their new ids, and says what became of its edits.
 * @param {import("../book/snapshot.js").Arrival} arrival
 */
export function hear({ became, overruled, joined }) {
  const { game = "", evening = "" } = ui.route;
  if (became[game]) go({ ...ui.route, game: became[game] }, true);
  if (became[evening]) go({ ...ui.route, evening: became[evening] }, true);
  if (became[shelf.get("own")]) shelf.put("own", became[shelf.get("own")]);
  for (const draft of shelf.all("draft").filter((one) => became[one.game])) {
    const moved = { ...draft, game: became[draft.game] };
    shelf.put(draftName(moved), moved);
    shelf.drop(draftName(draft));
  }
  if (joined.length)
    ui.heard = say("There was already an evening on that date. The two are now one.");
  for (const id of overruled) {
    const what = nameOf(became[id] ?? id);
    ui.heard = say("%(what)s: another phone's change stands in place of this one's.", { what });
  }
}

/**
 * A game by its date and players, or an evening by its date.
 * @param {string} id
 */
function nameOf(id) {
  const game = book.games.get(id);
  const evening = book.evenings.get(game?.evening ?? id);
  const names = game ? [speak(game.players.map(({ name }) => isolated(name)))] : [];
  return [...(evening ? [longDate(evening.date)] : []), ...names].join(", ");
}

export function clockQuestion() {
  const now = book.clock.now();
  /** @type {(label: Message, act: () => void) => Scope} */
  const option = (label, act) => ({
    quiet: true,
    label: speak(label),
    do() {
      act();
      sync.run();
    },
  });
  const computers = { date: fullDate(dateAt(now + book.clock.doubt)) };
  const phones = { date: fullDate(dateAt(now)) };
  return {
    text: speak(say("This phone and the computer disagree. What is today's date?")),
    options: [
      option(say("%(date)s, as on the computer", computers), () => takeComputersTime(book)),
      option(say("%(date)s, as on this phone", phones), () => book.clock.trustPhone()),
    ],
  };
}

/**
 * All of it is worked out afresh, so none of it outlives its truth.
 * @param {boolean} draftPutOff
 * @param {boolean} settling
 */
export function statusOf(draftPutOff, settling) {
  const unsettled = settling ? undefined : book.unsettled.at(-1);
  const putOff = draftPutOff || !!unsettled;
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
    ui.heard,
    away && ui.needed && say("That page needs the computer, which is away. Scoring goes on here."),
  ];
  const note = putOff
    ? say("Something to settle")
    : unsentNote() || (away ? say("No connection") : "");
  return {
    away,
    warnings: warnings.flatMap((warning) => (warning ? [speak(warning)] : [])),
    refusals: sync.refused.map(({ id, reason }) => ({
      text: speak(say("%(what)s is only on this phone. %(reason)s", { what: nameOf(id), reason })),
      do: () =>
        go(book.games.has(id) ? { screen: "sheet", game: id } : { screen: "evening", evening: id }),
    })),
    pill: note && {
      text: speak(note),
      urgent: putOff,
      brief: !putOff && sync.server !== "away",
      do() {
        ui.later = false;
        if (unsettled) go({ screen: "settle", game: unsettled.id });
        else go({ screen: putOff ? "home" : "menu" });
      },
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
      unsent: book.hasUnsent && { text: speak(unsentNote()), do: saveUnsent },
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
