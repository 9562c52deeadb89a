/** How a room tells its voters apart. `open` is one vote per browser; `invite` and `jwt` are one per person. */
export type Identity = 'open' | 'invite' | 'jwt';

/** What the display shows: the current poll, the quiz leaderboard, how to join, or nothing. */
export type Screen = 'poll' | 'leaderboard' | 'join' | 'blank';

/** A room, as every client sees it. */
export interface Room {
  /** The join code, in its canonical form. */
  code: string;
  /** Rises with every change. */
  version: number;
  title: string;
  identity: Identity;
  /** Whether an open room refuses those who have not been in it. */
  locked: boolean;
  /** The poll that the display shows and phones put first. It may name a draft, which only the host holds. */
  current: string | null;
  /** Once the current poll has been deleted: its `position`, from which the talk goes on. */
  place: number | null;
  screen: Screen;
  /** Whether any of its polls is a quiz, drafts too, so that phones can ask for a nickname before it starts. */
  hasQuiz: boolean;
  /** Whether voters may send emoji. */
  reactions: boolean;
  /** Whether a nickname waits for the host's approval before others see it. */
  approveNicknames: boolean;
  /** Whether the audience's text waits for approval if it holds an English swear word or slur. */
  wordList: boolean;
  /** For the host only: more words that make text wait for approval. */
  heldWords?: string[];
  /** The voter page, at the server's public address. */
  joinUrl: string;
  /** Milliseconds since 1970. */
  createdAt: number;
}

/** The emoji that a voter can send as a reaction. */
export const REACTIONS = ['👍', '❤️', '😂', '😮', '👏', '🎉'] as const;

/** One of {@link REACTIONS}. */
export type Reaction = (typeof REACTIONS)[number];

/** Turns a join code as someone typed it (any case, with spaces or dashes) into its canonical form. */
export function normalizeCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\p{Pd}]/gu, '')
    .toUpperCase();
}
