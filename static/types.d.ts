// The shapes that the scripts share. Those that travel mirror scorekeeper/exchange/snapshot.py.

type Fields = Record<string, string>;
type Entry = Record<string, number[] | number | "tie">;
type Value = number | string | Message | { side: number } | { word: string } | Value[];
type Message = { text: string; values: Record<string, Value>; plural?: string; number?: number };
type Problem = { message: Message; field: string; unfinished: boolean };
type Award = { point: string; side: number; points: number; outright?: boolean };

type Row = {
  name: string;
  control: "count" | "best" | "tally" | "number" | "side" | "length";
  title: Value;
  hint: Message;
  most: number;
  least?: number;
  cards?: string[];
  suit?: string;
  verdict?: string;
  after?: string;
  optional?: boolean;
};

type PointData = {
  kind: string;
  name: string;
  tiebreak?: string;
  cards?: string[];
  points?: number;
  cards_each?: number;
  longest?: number;
};
type Rules = { preset: string; target: number; points: PointData[] };
type Preset = {
  title: string;
  summary: string;
  words: Fields;
  target: number;
  fourth: string;
  extras: string[];
  last: PointData[];
};
type Menu = {
  words: Fields;
  fourth: Record<string, PointData>;
  fourthTitles: Fields;
  extras: Record<string, PointData>;
  presets: Record<string, Preset>;
};
/** What the page says about itself. */
type About = {
  book: string;
  release: string;
  locale: string;
  picture: string; // that script's URL
  languages: Fields; // the others
  menu: Menu;
};

type Player = { id: string; name: string; hidden?: boolean };
type Seating = { players: Player[]; sides: number };
type Setup = Seating & { dealer: number; rules: Rules; start: number[]; usual_target: number };
type Version = { entry: Entry; typed: Fields | null };
/** A null version is a removal. `at` is when this phone first saved the round. */
type Round = { id: string; versions: (Version | null)[]; at?: number };
type Game = Setup & {
  id: string;
  number?: number; // absent until the scorebook has the game
  evening: string;
  at: number;
  stamp: string | null;
  abandoned: boolean;
  called: number | null;
  removed: boolean;
  continues: string;
  rounds: Round[];
};
type Played = {
  round: Round;
  entry: Entry;
  awards: Award[];
  points: number[];
  totals: number[];
  counted: boolean;
};
type Result = {
  rounds: Played[];
  totals: number[];
  winner: number | null;
  outright: boolean;
  called: boolean;
};
type Feat = { kind: string; amount: number; names: string; label: string };
type Evening = {
  id: string;
  date: string;
  ended: boolean;
  at: number;
  played?: string; // by the computer's clock
  restarted?: boolean; // the server has been off since, and may not know for how long
  highlights?: Feat[];
  text?: string;
};

/** One change to a game: to its setup or ending, to a round, or to its evening. */
type Step = {
  set?: Partial<Game>;
  round?: string;
  version?: Version | null;
  before?: string;
  ended?: boolean;
  dated?: string;
  stays?: boolean; // in its past evening
  evening?: string; // the evening that the game moves to
  at?: number;
  date?: string;
};
type Operation = Step & { id: string; game: string; order: number; at: number; date: string };
/** A game before its log. */
type Base = { game: Game | null; evening?: Evening; refused?: string; mended?: boolean };
type Snapshot = { players: Player[]; evenings: Evening[]; games: Game[]; charts: Fields };
type Choice = "saved" | "mine" | "both" | "own";
/** A round on which two copies of a game disagree. */
type Pair = { number: number; saved: Entry | null; mine: Entry | null };
type Dispute = { pairs: Pair[]; about: string[]; choices: Choice[] };

/** A half-entered round, with the seating and the last round that it was begun after. */
type Draft = Seating & {
  typed: Fields;
  counted: string[]; // rows to count, at a table that does not
  verdicts: boolean;
  remembered: boolean; // `verdicts`, as it was when the round began
  answers: { typed: Fields; counted: string[] }[];
  after: { id: string; entry: Entry } | null;
  game: string;
  correcting?: string; // the round that it corrects, which is then also `after`
  reopens?: string; // the round whose saving was undone
};
type Route = { screen: string; game?: string; round?: string; evening?: string };
/** What a template is filled from. */
type Scope = Record<string, unknown>;
