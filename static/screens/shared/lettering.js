// How wide the scoreboard's names are, in em. From that its styles work out how large they can be.
import { range, sum } from "../../scoring/lists.js";
import { LONGEST_NAME, toldApart } from "../../scoring/names.js";
import { teamsOf } from "../../scoring/setup.js";
import { teamName } from "../voice.js";

const WIDEST = 9; // beyond it, a name is cut rather than all of them made smaller
const SHORTEST = 4; // letters

/**
 * The least width in which words of these widths take at most so many lines.
 * @type {(words: number[], lines: number) => number}
 */
function narrowest(words, lines) {
  if (lines === 1 || words.length === 1) return sum(words);
  const widths = range(words.length - 1, 1).map((cut) =>
    Math.max(sum(words.slice(0, cut)), narrowest(words.slice(cut), lines - 1)),
  );
  return Math.min(...widths);
}

/**
 * Each side's names as they are shown, and the width that the widest needs in one line or in more.
 * @param {Room} room
 * @param {Seating} seating
 */
export function letteringOf(room, seating) {
  const everyone = seating.players.map(({ name }) => name);
  const mostLines = seating.sides === 2 ? 3 : 2;
  /** @type {(team: Player[], lines: number) => number} */
  function widthOf(team, lines) {
    const words = teamName(team).split(" ");
    return narrowest(
      words.map((word) => room.widthOf(`${word} `, 1)),
      lines,
    );
  }
  /** @type {(team: Player[], letters: number) => Player[]} */
  function shortened(team, letters) {
    const cut = team.map(({ id, name }) => ({ id, name: toldApart(name, everyone, letters) }));
    const fits = widthOf(cut, mostLines) <= WIDEST;
    return fits || letters === SHORTEST ? cut : shortened(team, letters - 1);
  }
  const teams = teamsOf(seating).map((team) => shortened(team, LONGEST_NAME));
  const [inOneLine, inTwoLines, inThreeLines] = [1, 2, 3].map((lines) =>
    Math.max(...teams.map((team) => widthOf(team, lines))),
  );
  return { teams, widths: { inOneLine, inTwoLines, inThreeLines } };
}
