// The shapes that the scripts share. Those that travel mirror scorekeeper/scoring/versions.py.

type Fields = Record<string, string>;
type Entry = Record<string, number[] | number | "tie">;
type Value = number | string | Message | { side: number } | { word: string } | Value[];
type Message = { text: string; values: Record<string, Value>; plural?: string; number?: number };
type Problem = { message: Message; field: string; unfinished: boolean };
type Award = { point: string; side: number; points: number; outright?: boolean };

/** scorekeeper/scoring/dealing.py says what these are. */
type Limit = { what: string; side: number; least: number; most: number };
type Way = Limit[];
type Condition = Way[];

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
  cry: string;
  teams: number;
  titles: Fields;
  deal: string;
  capture: string;
  examples: { played: string; taken: string[]; left: string[]; caption: string }[];
};
type Deck = "french" | "italian";
/** A blank or absent choice takes the preset's. */
type Choices = { preset: string; target: string; fourth: string; extras: Record<string, boolean> };
type Rulebook = {
  decks: Record<Deck, Fields>; // the word for each row
  usualDeck: Deck;
  usualPreset: string;
  explained: { point: PointData; rule: string }[]; // with a gap for each word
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
  languages: Fields; // the others
  rulebook: Rulebook;
  icons: string[];
  demo?: true;
};

type Player = {
  id: string;
  name: string;
  // The rest is only in the scorebook's list of players, as is their history: see storage/roster.py.
  number?: number;
  hidden?: boolean;
  merged?: Player[]; // those who are shown as this player
  also?: string[]; // other ids that mean this player
};
type Seating = { players: Player[]; sides: number };
type Setup = Seating & { dealer: number; rules: Rules; start: number[]; usual_target: number };
/** A round's numbers, and the fields that they were worked out from if those are known. */
type Entered = { entry: Entry; typed: Fields | null };
type Revision = Entered | "removed";
type Round = {
  id: string;
  revisions: Revision[]; // oldest first
  at: number; // when it was first saved, by that phone's clock
  dealer: number; // the seat that dealt it
};
/** scorekeeper/scoring/versions.py says what each of these is. */
type Part = Setup & {
  part: string;
  side_ids: string[];
  carried: string[];
  rounds: Round[];
  abandoned: boolean;
  called: number | null;
  played: number;
};
type Game = Part & {
  id: string;
  edits: string[];
  scorer: string;
  seated_by: string;
  distinct: string[];
  begun: number;
  evening: string;
  removed: boolean;
  earlier: Part[];
  // These are never stored.
  carried_on?: boolean; // it stands for one of its earlier parts
  disputed?: boolean; // it is over, and another sheet names another winner or none
};
type Pair = [Game, Game];
/** A round that stands differently on two sheets. */
type Choice = { id: string; at: number; options: Entered[]; chosen: number };
type Picks = Record<string, number>; // what a player has chosen, by round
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
type Evening = {
  id: string;
  date: string;
  begun: number | null;
  played: number;
  ended: boolean;
  date_edits: number;
  ended_edits: number;
  knew?: string[]; // until the scorebook has it: other evenings that this phone held for its date
};

/** A version, and the last generation in which the computer listed it: see book/items.js. */
type Copy = { version: Game; era: number };
type GameItem = { game: string; copies: Copy[] };
/** Of two items, that with the higher stamp is the newer. `lost` is as it was before a restore. */
type EveningItem = { evening: Evening; unsent: boolean; stamp: number; lost?: Evening };
type Item = GameItem | EveningItem;
/** How much of the scorebook this phone has fetched. */
type Cursor = {
  place: string; // from the last reply; sent back, it asks for what came after
  generation: number;
  listed: boolean; // there was no more to come
  version?: string; // the scorebook's, at that reply
  serial?: string; // of the database that it was read from
};
/** The same, with the names that format 4 gave the generation and the serial. */
type StoredCursor = Omit<Cursor, "generation" | "serial"> & { era: number; disk?: string };
/** The scorebook's version at the last reply, and the serial of any database that has all of it. */
type Heard = { version: string; disk?: string };
/** The phone's durable storage. Each of these rejects if it fails or takes too long. */
type Database = {
  /** In the order of their names, a few at a time. */
  read: () => Promise<Map<string, unknown>>;
  /** All or none, each merged with what is there. */
  write: (
    values: Map<string, unknown>,
    merge: (name: string, now: unknown, old: unknown) => unknown,
  ) => Promise<unknown>;
  clear: () => Promise<unknown>;
};
type Payload = {
  games: Game[];
  evenings: Evening[];
  matches: Fields;
  respelled: Fields;
  players?: Player[]; // only to put back
};
/** The server's reply. A poll's stops at `now`, and a refusal has only `trouble`. */
type Reply = {
  scorekeeper: number; // the status
  trouble?: string;
  link?: string; // with a 404, for the phone that replaced the link: the new one
  version: string;
  release: string;
  now: number;
  games: Game[][]; // each one's versions
  evenings: Evening[];
  notes: Note[];
  roster: { players: Player[]; unseated: Player[]; matches: Fields } | null;
  place: string;
  afresh: boolean; // it does not know the place that was sent, and lists its games from the start
  more: boolean;
  refused: Fields; // the reason, by game or evening
};

/** The round in play. scorekeeper/storage/notes.py says what each of these is. */
type Note = {
  id: string;
  game: string;
  phone: string;
  on: string;
  trail: string;
  scopas: number[];
};
type OwnNote = {
  note: Note;
  replaces: string; // the id of the note that held before this phone's
  isSent: boolean; // the computer has replied, though it may not have taken it
};

/** A half-entered round. */
type Draft = {
  game: string;
  sides: { id: string; players: string[] }[]; // whom its columns are for
  typed: Fields;
  steps: { typed: Fields; counted: string[] }[]; // as it was before each input
  verdicts: boolean; // "Pick who has most" is on, for the points that have no input yet
  written?: boolean; // "Just the points" is on. Other input is kept, in case it is turned off
  remembered: boolean; // it was on already when the round began
  counted: string[]; // the points that are counted in spite of it
  after: string; // the game's last round when it was begun, even a removed one
  correcting?: string; // the round that it corrects
  was?: Entry; // the saved numbers of that round, or of the one that it reopens
  trimmed?: boolean; // some of its input does not fit today's sides or rules
  trail?: string; // that of its scopas: see book/scopas.js
  reopens?: string; // the round whose saving was undone
};

/** One that has neither a player nor a text is empty. */
type Seat = {
  player?: Player; // who was tapped, or sat here when the form opened
  text?: string; // what is typed in its box, which then decides who sits here
  replaces?: string; // the id of whoever sat here until a suggested name was tapped
  box?: string; // tells a newcomer from others, whatever is typed and wherever the seat goes
  start?: string; // only in a plan from an earlier release, in place of its `starts`
  deals?: boolean;
};
/** A half-filled seating form. */
type Plan = {
  seats: Seat[];
  sides?: number | "alone";
  choices: Choices;
  chosen: Partial<Choices>; // those of the choices that were made on this form
  // As typed, each for a side of just these players. A total includes the rounds so far.
  starts?: { players: string[]; text: string; isTotal?: boolean }[];
  lastGame?: { players: number; sides: number }; // as many players again get as many sides
  from?: Setup; // the game that is being changed, when the form opened
  date?: string; // as typed, if that is not the game's usual one
  carry?: boolean; // newcomers take over only from the next round
};
