/** A personal link into a room whose `identity` is `invite`. */
export interface Invite {
  /** Its number in the room, from 1. It says nothing of the voter's ballots or nickname. */
  id: string;
  /** For the host's own use, such as a name. */
  label: string | null;
  revoked: boolean;
  /** The handshake's `invite`. Null once revoked, or if the server's admin key has changed since it was made. */
  token: string | null;
  /** The voter page, with the token as its fragment. Null when `token` is. */
  url: string | null;
}

/** Invites to make: so many without labels, or one for each label. */
export type NewInvites = { count: number } | { labels: string[] };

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
  polls: Array<{ poll: string; voters: number }>;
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
