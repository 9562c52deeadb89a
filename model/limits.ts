/** Limits that a client can check before it sends. Text lengths count what a person sees as one character. */
export const LIMITS = {
  roomTitle: 200,
  pollTitle: 500,
  optionLabel: 200,
  scaleLabel: 60,
  word: 40,
  textAnswer: 500,
  itemText: 500,
  name: 30,
  /** An item's `key`, in UTF-16 code units. */
  key: 200,
  /** Text may take this many bytes of UTF-8 for each character of its limit. The longest emoji takes 35. */
  bytesPerCharacter: 36,
  options: 100,
  rankingOptions: 30,
  scalePoints: 101,
  wordsPerVoter: 10,
  pollsPerRoom: 200,
  /** To one poll's wording and key, after its first vote. */
  corrections: 200,
  /** The host's own additions to the word list. */
  heldWords: 500,
  /** Revoked ones too. */
  invitesPerRoom: 50_000,
  inviteLabel: 100,
  /** For every room, and as many again for each one. */
  webhooks: 20,
  /** On one board. */
  itemsPerVoter: 50,
  /** Followed by one socket. */
  watchedKeys: 500,
  /** Items or players in one page. */
  pageSize: 100,
  countdownSeconds: 7 * 24 * 3600,
  quizPoints: 10_000,
} as const;
