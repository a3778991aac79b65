// An evening for the family chat. It holds no link, which would hand the whole chat the key.
import { resultOf, winnersOf } from "../../scoring/game.js";
import { Side, say } from "../../scoring/message.js";
import { fullDate } from "../shared/dates.js";
import { endingOf } from "../shared/games.js";
import { recapOf } from "../shared/recap.js";
import { featsOf, ranksOf } from "./honours.js";

/** What is said afterwards. A picture that is shown has words of its own around it. */
const OUTCOMES = {
  shared: say("Shared"),
  cancelled: say("Nothing was shared"),
  copied: say("Copied: paste it in the chat"),
  saved: say("The picture is in your downloads"),
};

/**
 * @param {App} app
 * @param {Message} title
 * @param {{ paragraphs: string[][], picture: PictureContent }} what
 */
export function offerToShare(app, title, { paragraphs, picture }) {
  const { device, speak } = app;
  const text = paragraphs.flatMap((lines) => (lines.length ? lines.join("\n") : [])).join("\n\n");
  async function asPicture() {
    const outcome = await device.handOver(await device.picture(picture));
    if (outcome !== "shown") device.tell(speak(OUTCOMES[outcome]));
  }
  async function asText() {
    const outcome = await device.shareText(text);
    if (outcome !== "failed") return device.tell(speak(OUTCOMES[outcome]));
    const why = say("This browser would not copy it. Touch and hold the text to select it.");
    app.ask({ text: speak(why), detail: text, answers: [] });
  }
  app.ask({
    text: speak(title),
    answers: [
      { label: speak(say("As a picture")), act: asPicture, main: true },
      { label: speak(say("As text")), act: asText },
    ],
  });
}

/** @type {(app: App, evening: Evening) => void} */
export const share = (app, evening) =>
  offerToShare(app, say("Share the result"), {
    paragraphs: paragraphsOf(app, evening),
    picture: pictureOf(app, evening),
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
    ranks: ranksOf(app, games).map((rank) => ({ ...rank, detail: rank.points })),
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
    const how = speak(endingOf(game), game);
    return how ? `${line} (${how})` : line;
  });
}
