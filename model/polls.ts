/** Only an `open` poll takes votes. Only the host sees a `draft`. */
export type PollStatus = 'draft' | 'open' | 'closed';

/** When voters and displays get a poll's results. The host always does. */
export type ResultsSetting = 'live' | 'after-vote' | 'after-close' | 'host';

/** Audience text appears at once (`none`), after the host approves it (`approve`), or for the host alone (`private`). */
export type Moderation = 'none' | 'approve' | 'private';

/** Something to choose or rank. Answers name it by `id`. */
export interface Option {
  id: string;
  label: string;
}

/** A change to a poll's wording or key. */
export type Correction =
  | { what: 'title' | 'minLabel' | 'maxLabel'; from: string; to: string }
  | { what: 'option'; option: string; from: string; to: string }
  | { what: 'correct'; from: string[]; to: string[] };

/** What happened to a poll after its first vote, and when. */
export type Change = { at: number } & (Correction | { what: 'reopened' });

/** What polls of every kind have. Times are milliseconds since 1970, by the database's clock. */
export interface PollBase {
  id: string;
  /** Rises with every change to the poll or its results. */
  version: number;
  /** Rises when an edit changes what an answer would mean. */
  edition: number;
  title: string;
  status: PollStatus;
  /** Empty for kinds without options. */
  options: Option[];
  results: ResultsSetting;
  allowChange: boolean;
  /** Whether the host has revealed the results. It matters when `results` is `host`. */
  revealed: boolean;
  /** The poll's place in the room's running order: lower comes first. */
  position: number;
  /** The countdown that starts when the poll opens. */
  seconds: number | null;
  /** When the running countdown ends. */
  deadline: number | null;
  openedAt: number | null;
  closedAt: number | null;
  /** 1, or higher for a poll that was run again. */
  round: number;
  /** The round before this one. */
  previous: string | null;
  /** The id of the first round, shared by all rounds of a question. */
  series: string;
  /** Whether its results and right answer are kept back, because another round of the question is open. */
  withheld: boolean;
  /** Oldest first. A change of the key is left out until this client may see the key. */
  history: Change[];
}

/** Each kind's own settings, as they stand on a poll. */
export interface KindSettings {
  choice: { maxChoices: number };
  ranking: Record<never, never>;
  scale: { min: number; max: number; minLabel: string; maxLabel: string; style: 'numbers' | 'stars' };
  words: { maxWords: number; moderation: Moderation };
  text: { moderation: Moderation };
  board: {
    moderation: Moderation;
    /** Whether voters may add items. */
    audienceItems: boolean;
  };
  quiz: {
    maxChoices: number;
    /** For a right answer. */
    points: number;
    /** Added in full for an instant right answer, and falling to nothing over the countdown. */
    speedPoints: number;
    /** The ids of the right options. Absent until this client may see the results. */
    correct?: string[];
  };
}

/** The ways in which an audience can answer. */
export type Kind = keyof KindSettings;

/** A poll. Narrow it by `kind`, or name one: `Poll<'quiz'>`. */
export type Poll<K extends Kind = Kind> = { [Each in K]: PollBase & { kind: Each } & KindSettings[Each] }[K];

/** What a new poll of any kind takes. */
export interface NewPollBase {
  title: string;
  /** Default `live`; `after-close` for a quiz. */
  results?: ResultsSetting;
  /** Default true, but false for `after-vote` and for a quiz. */
  allowChange?: boolean;
  seconds?: number | null;
}

/** What a new poll takes for each kind. `options` are labels. */
export interface NewKindSettings {
  choice: { options: string[]; maxChoices?: number };
  ranking: { options: string[] };
  scale: Partial<KindSettings['scale']>;
  words: Partial<KindSettings['words']>;
  text: Partial<KindSettings['text']>;
  board: Partial<KindSettings['board']>;
  quiz: {
    options: string[];
    /** Positions in `options`, counted from 0. */
    correct: number[];
    maxChoices?: number;
    points?: number;
    speedPoints?: number;
  };
}

/** A poll to create. */
export type NewPoll<K extends Kind = Kind> = { [Each in K]: NewPollBase & { kind: Each } & NewKindSettings[Each] }[K];

/** An edit: fields left out keep their values. With another `kind`, it is a whole new poll. */
export type PollChanges = {
  [Each in Kind]: Partial<Omit<NewPoll<Each>, 'options'>> & {
    /** The whole list. An entry with an `id` keeps that option's votes under its new label. */
    options?: Array<string | { id?: string; label: string }>;
    /** What the caller saw. If it has changed since, the edit is a `conflict`. */
    expect?: Partial<NewPoll>;
  };
}[Kind];
