import { subjectOf, TallyroomError } from 'tallyroom-client';

/** After a click the site is asked this soon, and then half as often each time, down to the slowest pace. */
const FIRST_CHECK_MS = 500;
const SLOWEST_CHECK_MS = 15_000;
const ANSWER_WITHIN_MS = 10_000;
/** Whatever signs someone in or out starts with one of these, also when it happens in another tab. */
const ACTIVITY = ['click', 'submit', 'focus', 'visibilitychange'];

/** The token at a site's `jwt-url`. */
export async function fetchToken(url: string): Promise<string> {
  const response = await fetch(url, { cache: 'no-store' });
  const { ok, status } = response;
  if (ok) return (await response.text()).trim();
  const message = `${url} gave ${status}.`;
  if (status >= 500 || status === 408 || status === 429) throw new TallyroomError({ code: 'unavailable', message });
  const signedOut = status === 401 || status === 403;
  throw new TallyroomError({ code: 'forbidden', message, reason: signedOut ? undefined : 'jwt_invalid' });
}

function inTime(answer: string | Promise<string>): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The site sent no token in time.')), ANSWER_WITHIN_MS);
    Promise.resolve(answer)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Follows who is signed in on the embedding site. A site tells us nothing when that changes, so this keeps asking. */
export class SiteUser {
  readonly #source: () => string | Promise<string>;
  readonly #onChange: () => void;
  /** The tokens' `sub`. Null for nobody, and undefined until the site has answered. */
  #user: string | null | undefined;
  #lastRequest: Promise<unknown> = Promise.resolve();
  #nextRequest: Promise<string> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  constructor(source: () => string | Promise<string>, onChange: () => void) {
    this.#source = source;
    this.#onChange = onChange;
    for (const type of ACTIVITY) addEventListener(type, this.#checkSoon, true);
    this.#checkSoon();
  }

  /** A token that was asked for after this call. Requests go one at a time, so an old answer never follows a new one. */
  readonly token = (): Promise<string> => {
    this.#nextRequest ??= this.#lastRequest.then(() => {
      this.#nextRequest = undefined;
      return this.#ask();
    });
    this.#lastRequest = this.#nextRequest.catch(() => {});
    return this.#nextRequest;
  };

  /** Resolves once the site has been asked. If it does not answer, the user is taken to be the same. */
  async check(): Promise<void> {
    await this.token().catch(() => {});
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    for (const type of ACTIVITY) removeEventListener(type, this.#checkSoon, true);
  }

  async #ask(): Promise<string> {
    try {
      const token = await inTime(this.#source.call(undefined));
      this.#found(subjectOf(token) ?? null);
      return token;
    } catch (error) {
      // By its fields, since the site's function throws the class of its own copy of the SDK.
      if ((error as TallyroomError | undefined)?.temporary !== false) throw error;
      this.#found(null);
      throw new TallyroomError(error as TallyroomError);
    }
  }

  #found(user: string | null): void {
    const before = this.#user;
    this.#user = user;
    if (before !== undefined && before !== user && !this.#stopped) this.#onChange();
  }

  readonly #checkSoon = (): void => this.#checkAfter(FIRST_CHECK_MS);

  #checkAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (document.hidden) return;
      this.#checkAfter(Math.min(2 * ms, SLOWEST_CHECK_MS));
      void this.check();
    }, ms);
  }
}
