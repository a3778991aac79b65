// The shapes that the scripts share. Those that travel mirror scorekeeper/exchange/phones.py.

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
  catalog: Record<string, string[]>; // by its English, a message's singular and any plural
  languages: Fields; // the others
  menu: Menu;
};

type Player = { id: string; name: string; hidden?: boolean };
type Seating = { players: Player[]; sides: number };
type Setup = Seating & { dealer: number; rules: Rules; start: number[]; usual_target: number };
/** A round's numbers, and the fields that they were worked out from if those are known. */
type Entered = { entry: Entry; typed: Fields | null };
type Revision = Entered | "removed" | "aside";
type Round = {
  id: string;
  revisions: Revision[]; // oldest first
  at: number; // when it was first saved, by that phone's clock
  slot?: number; // absent until the scorebook has the round
  other_ids?: string[]; // under which other phones saved the same round
  differs_from?: string[]; // the rounds that it was set aside against
};
/** scorekeeper/scoring/copy.py says what each of these is. */
type Game = Setup & {
  id: string;
  number?: number; // absent until the scorebook has the game
  begun?: number; // keeps games in order until then
  evening: string;
  played: number;
  side_ids: string[];
  abandoned: boolean;
  called: number | null;
  removed: boolean;
  continues: string;
  carried: string[];
  carried_on?: boolean;
  played_on?: boolean;
  edits: Record<string, number>;
  seated_by?: string;
  distinct?: boolean;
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
  begun: number | null;
  played: number;
  ended: boolean;
  date_edits: number;
  ended_edits: number;
  knew?: string[]; // until the scorebook has it: other evenings that this phone held for its date
  highlights?: Feat[];
  text?: string;
};

/** `edited` names what has changed since it was last sent, so an unsent one has some. */
type HeldGame = { game: Game; edited: string[] };
type HeldEvening = { evening: Evening; edited: string[] };
type Held = HeldGame | HeldEvening;
type Parcel = { games: Game[]; evenings: Evening[] };
type Snapshot = Parcel & { players: Player[]; charts: Fields };
/** What is kept of the last snapshot besides its games and evenings. */
type SnapshotNote = {
  players: Player[];
  charts: Fields;
  wanted: string[];
  id?: string;
  version?: string;
  link?: string;
};
/** The server's answer. A poll's stops at `now`, and a refusal has only `trouble`. */
type Reply = {
  scorekeeper: number; // the status
  trouble?: string;
  version: string;
  release: string;
  now: number;
  snapshot: Snapshot;
  refused: Fields; // the reason, by game
  overruled: Record<string, string[]>; // parts and rounds, by game
  became: Fields;
};
/** A round on which two copies of a game disagree. */
type Pair = { number: number; saved: Entry | null; mine: Entry | null };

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
