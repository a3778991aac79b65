// An evening for the family chat. It holds no link, which would hand the whole chat the key.
import { resultOf, winnersOf } from "../../scoring/game.js";
import { Side, say } from "../../scoring/message.js";
import { fullDate } from "../parts/dates.js";
import { stateOf } from "../parts/games.js";
import { recapOf } from "../parts/recap.js";
import { featsOf, ranksOf } from "./honours.js";

/**
 * @param {App} app
 * @param {Message} title
 * @param {{ paragraphs: string[][], picture: PictureContent, onCopy: (copied: boolean) => void }} what
 */
export function offerToShare(app, title, { paragraphs, picture, onCopy }) {
  const { device, speak } = app;
  const text = paragraphs.flatMap((lines) => (lines.length ? lines.join("\n") : [])).join("\n\n");
  const asPicture = async () => {
    onCopy(false);
    device.handOver(await device.picture(picture));
  };
  app.ask({
    text: speak(title),
    answers: [
      { label: speak(say("As a picture")), act: asPicture, main: true },
      { label: speak(say("As text")), act: async () => onCopy(await device.shareText(text)) },
    ],
  });
}

/** @type {(app: App, evening: Evening) => void} */
export const share = (app, evening) =>
  offerToShare(app, say("Share the result"), {
    paragraphs: paragraphsOf(app, evening),
    picture: pictureOf(app, evening),
    onCopy: (copied) => app.setState("evening", { copied }),
  });

/** @type {(app: App, evening: Evening) => PictureContent} */
function pictureOf(app, evening) {
  const games = app.book.gamesIn(evening);
  const { names, verb, score } = recapOf(app, evening);
  const date = fullDate(app, evening.date);
  return {
    date,
    names,
    verb,
    score,
    ranks: ranksOf(app, games),
    games: scoreLines(app, games, "★"),
  };
}

/** @type {(app: App, evening: Evening) => string[][]} */
function paragraphsOf(app, evening) {
  const games = app.book.gamesIn(evening);
  const { headline, score } = recapOf(app, evening);
  return [
    [`Scopa · ${fullDate(app, evening.date)}`, `${headline}, ${score}`],
    scoreLines(app, games, "🏆"),
    featsOf(app, games).map(({ sentence }) => sentence),
  ];
}

/**
 * The winner is marked, since one who was called or took all ten diamonds may have fewer points.
 * @type {(app: App, games: Game[], mark: string) => string[]}
 */
function scoreLines({ speak }, games, mark) {
  const finished = games.filter((game) => winnersOf(game).length);
  return finished.map((game) => {
    const { totals, winner } = resultOf(game);
    const sides = totals.map((total, side) => `${speak(Side(side), game)} ${total}`);
    const line = sides
      .map((text, side) => (side === winner ? `${mark} ${text}` : text))
      .join(" – ");
    const how = speak(stateOf(game), game);
    return how ? `${line} (${how})` : line;
  });
}
