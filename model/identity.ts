/** A personal link into a room whose `identity` is `invite`. */
export interface Invite {
  /** Its number in the room, from 1. It says nothing of the voter's ballots or nickname. */
  id: string;
  /** Such as a name. The host sees it, and so does whoever holds the link. */
  label: string | null;
  revoked: boolean;
  /** The handshake's `invite`. Null once revoked, or if the server's admin key has changed since it was made. */
  token: string | null;
  /** The voter page, with the token as its fragment. Null when `token` is. */
  url: string | null;
}

/** What a voter is told of the invite that they came by. */
export type OwnInvite = Pick<Invite, 'id' | 'label'>;

/**
 * Invites to make: so many without labels, or one for each label. Labels that repeat each other or a live invite's, in
 * any letter case, are refused unless `allowRepeats` is set.
 */
export type NewInvites = { count: number } | { labels: string[]; allowRepeats?: boolean };

/** How to replace an invite's link. */
export interface LinkReplacement {
  /** The token that the caller saw. If the invite has another by now, the request is refused with `conflict`. */
  expect?: Pick<Invite, 'token'>;
}

/** One page of a room's invites, oldest first. */
export interface InvitePage {
  invites: Invite[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: string | null;
}

/** How many of the invited have voted. It holds only totals, so it ties no answer to a person. */
export interface Turnout {
  /** All invites made, revoked ones too. */
  invited: number;
  revoked: number;
  /** Every poll that has opened, in running order. */
  polls: Array<{
    poll: string;
    voters: number;
    /** The live invites, and the revoked ones that voted in this poll. It is fixed while the poll is closed. */
    eligible: number;
  }>;
}

/** The algorithms for a shared secret. */
export const JWT_SECRET_ALGORITHMS = ['HS256', 'HS384', 'HS512'] as const;

/** The algorithms for a public key. */
export const JWT_PUBLIC_ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
] as const;

/** What a room checks tokens against: a secret, or a public key as PEM or JWK. By default the key decides the algorithm. */
export type JwtKey =
  | { secret: string; algorithm?: (typeof JWT_SECRET_ALGORITHMS)[number] }
  | { publicKey: string | object; algorithm?: (typeof JWT_PUBLIC_ALGORITHMS)[number] };
