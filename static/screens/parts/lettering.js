// How wide the scoreboard's names are, in em. From that its styles work out how large they can be.
import { range, sum } from "../../scoring/lists.js";
import { LONGEST_NAME, toldApart } from "../../scoring/names.js";
import { teamsOf } from "../../scoring/setup.js";
import { AND } from "../voice.js";

const WIDEST = 9; // beyond it, a name is cut rather than all of them made smaller
const SHORTEST = 4; // letters
const COIN = 0.5; // as the styles have it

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
 * @param {number[]} coins how many follow each side's names
 */
export function letteringOf(room, seating, coins) {
  const everyone = seating.players.map(({ name }) => name);
  const mostLines = seating.sides === 2 ? 3 : 2;
  /** @type {(team: Player[], side: number) => number[]} */
  function wordsOf(team, side) {
    const words = team
      .map(({ name }) => name)
      .join(AND)
      .split(" ");
    const widths = words.map((word) => room.widthOf(`${word} `, 1));
    return coins[side] ? [...widths, COIN * coins[side]] : widths;
  }
  /** @type {(team: Player[], side: number, letters: number) => Player[]} */
  function shortened(team, side, letters) {
    const cut = team.map(({ id, name }) => ({ id, name: toldApart(name, everyone, letters) }));
    const fits = narrowest(wordsOf(cut, side), mostLines) <= WIDEST;
    return fits || letters === SHORTEST ? cut : shortened(team, side, letters - 1);
  }
  const teams = teamsOf(seating).map((team, side) => shortened(team, side, LONGEST_NAME));
  const [inOneLine, inTwoLines, inThreeLines] = [1, 2, 3].map((lines) =>
    Math.max(...teams.map((team, side) => narrowest(wordsOf(team, side), lines))),
  );
  return { teams, widths: { inOneLine, inTwoLines, inThreeLines } };
}
