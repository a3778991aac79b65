// An evening for the family chat. It holds no link, which would hand the whole chat the key.
import { resultOf, winnersOf } from "../../scoring/game.js";
import { Side, say } from "../../scoring/message.js";
import { fullDate } from "../parts/dates.js";
import { stateOf } from "../parts/games.js";
import { recapOf } from "../parts/recap.js";
import { featsOf, ranksOf } from "./honours.js";

/** @type {(app: App, evening: Evening) => void} */
export function share(app, evening) {
  const { device, speak } = app;
  const asPicture = async () => {
    app.setState("evening", {});
    device.shareFile(await device.picture(pictureOf(app, evening)));
  };
  const asText = async () =>
    app.setState("evening", { copied: await device.shareText(textOf(app, evening)) });
  app.ask({
    text: speak(say("Share the evening")),
    answers: [
      { label: speak(say("As a picture")), act: asPicture, main: true },
      { label: speak(say("As text")), act: asText },
    ],
  });
}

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

/** @type {(app: App, evening: Evening) => string} */
function textOf(app, evening) {
  const games = app.book.gamesIn(evening);
  const { headline, score } = recapOf(app, evening);
  const paragraphs = [
    [`Scopa · ${fullDate(app, evening.date)}`, `${headline}, ${score}`],
    scoreLines(app, games, "🏆"),
    featsOf(app, games).map(({ sentence }) => sentence),
  ];
  return paragraphs
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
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
