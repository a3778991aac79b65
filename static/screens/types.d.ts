// The shapes that the screens and the page share.

type App = import("./app.js").App;

type Route = {
  screen: string;
  game?: string;
  round?: string;
  evening?: string;
  table?: string; // the game that the scoreboard was opened from
  preset?: string;
  who?: string; // a player's id, or a side's key
  rival?: string;
  opened?: boolean; // the link led here before the computer had replied
};

/** Dates, of which either may be blank. */
type Period = { from: string; to: string };

/** What a template is filled from. */
type Scope = Record<string, unknown>;

/** A line of the list in routes.js. */
type ScreenKind = (
  | { view: (app: App) => View }
  | {
      viewOfGame: (app: App, game: Game) => View;
      needsPencil?: true; // a phone that is not scoring the game sees it being played instead
    }
) & {
  prepare?: ((app: App) => void)[]; // before each drawing, which itself may change nothing
  // Where Back leads when a desk page opened this screen. That page's own Back leads here, so
  // returning to it would go round in a circle.
  above?: string;
};

/** One screen, ready to be drawn. */
type View = {
  name: string; // its template is the one with `:screen="<name>"`
  title: string;
  tab?: "play" | "evening" | "records" | "more";
  inner?: boolean; // it is opened from another screen, and has a button to go back
  staysAwake?: boolean; // the phone's display
  spoken?: string; // for a screen reader, each time that it changes
  inView?: string; // whenever this changes, the round's next step is scrolled to
  keyboard?: (key: string) => void;
  question?: Question; // it has to be answered before the screen can be used
  scope: Scope;
};

/** What a screen holds until it is left. */
type ScreenStates = {
  round: {
    asked?: string; // the field whose cell was tapped
    lastField?: string; // the one that was entered last
    typing?: string; // the digits so far, on a real keyboard
    everyKey?: boolean; // "…" was tapped
    nudges?: number; // how often Save was tapped too early
  };
  pad: { isOpen?: boolean }; // by "Score the round", where the pad waits for that
  seating: {
    problem?: Problem;
    order?: string[];
    firstPlan?: Plan;
    isDatedHere?: boolean; // the plan's date was typed since the screen was opened
    isCopying?: boolean; // "Play again" has asked for the next final score
    anyTarget?: boolean; // the box for a target was asked for
  };
  result: { swaps?: number };
  sheets: { sideBySide?: boolean };
  both: { picks?: Picks };
  date: { typed?: string };
  records: { dates?: Period; shown?: number };
};

type Notice = {
  text: string;
  whileUnsent?: string; // in place of the text
  undo?: () => void;
};

type Question = {
  text: string;
  detail?: string;
  answers: { label: string; act: () => void; main?: boolean }[];
  stillHolds?: () => boolean;
};

/** The screen's size, in the reader's text size. */
type Room = {
  width: number;
  height: number;
  widthOf: (name: string, size: number) => number;
  digitWidth: number; // of a total's numerals, in em
};

/** All that a screen needs of the browser. */
type Device = {
  room: Room;
  isOnHomeScreen: boolean;
  redraw: () => void;
  redrawSoon: () => void; // once taps have had their turn
  tell: (text: string) => void; // beside the finger
  showRoute: (route: Route, how: "push" | "replace") => void;
  back: () => void;
  endStay: () => void; // tells the other tabs that this scorebook is being forgotten
  leave: () => void; // once it is
  otherScorebooks: Listed[];
  openScorebook: (link: string) => Promise<boolean>; // false if the link no longer works
  focus: (id: string) => void; // once the screen is drawn
  shareText: (text: string) => Promise<"shared" | "cancelled" | "copied" | "failed">;
  handOver: (file: File) => Promise<"shared" | "cancelled" | "saved" | "shown">;
  picture: (content: PictureContent) => Promise<File>;
};

/** One of the scorebooks on this phone. */
type Listed = { id: string; link?: string; started: number; players: string[]; hasOnlyCopy: boolean };

type PictureContent = {
  date: string;
  names: string;
  verb: string;
  score: string;
  ranks: { rank: number; name: string; record: string; detail: string }[];
  games: string[];
};
