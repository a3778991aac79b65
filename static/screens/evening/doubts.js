// What may be making an evening's result wrong, each with its answers.
import { isUnsettled } from "../../book/book.js";
import { changeGame } from "../../book/games.js";
import { mayBeOneGame } from "../../scoring/comparison.js";
import { say } from "../../scoring/message.js";
import { titleOf } from "../parts/games.js";

/** @type {(app: App, games: Game[]) => Scope[]} */
export function doubtsAbout(app, games) {
  const doubts = games.filter(isUnsettled).map((game) => unsettledDoubt(app, game));
  for (const [place, later] of games.entries()) {
    const earlier = games.slice(0, place).find((one) => mayBeOneGame(one, later));
    if (earlier) doubts.push(twinsDoubt(app, earlier, later));
  }
  return doubts;
}

/** @type {(app: App, game: Game) => Scope} */
function unsettledDoubt(app, game) {
  const settle = () => app.go({ screen: "settle", game: game.id });
  return {
    text: app.speak(say("Two phones scored %(game)s differently.", { game: titleOf(app, game) })),
    answers: [{ label: app.speak(say("Which is right?")), do: settle }],
  };
}

/** @type {(app: App, earlier: Game, later: Game) => Scope} */
function twinsDoubt(app, earlier, later) {
  const { book, speak } = app;
  const remove = () => {
    changeGame(book, later.id, { removed: true });
    app.notify(later.id, {
      text: speak(say("Game removed.")),
      undo: () => changeGame(book, later.id, { removed: false }),
    });
  };
  const text = say("%(one)s and %(other)s have the same players and rounds. Was it one game?", {
    one: titleOf(app, earlier),
    other: titleOf(app, later),
  });
  return {
    text: speak(text),
    answers: [
      { label: speak(say("Remove one")), do: remove },
      { label: speak(say("Keep both")), do: () => changeGame(book, later.id, { distinct: true }) },
    ],
  };
}
