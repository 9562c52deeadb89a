import { parseAddress } from '../address.ts';
import { invalid, TallyroomError, unavailable } from '../error.ts';
import { ERROR_CODES, type ErrorBody, type ErrorCode } from '../protocol/index.ts';

/** What the HTTP clients take. */
export interface HttpOptions {
  /** Milliseconds to wait for a reply before it counts as `unavailable`. Default 60,000. */
  httpTimeout?: number;
  /** Takes the place of the global `fetch`. */
  fetch?: typeof fetch;
}

/** One call to the API. `path` holds the segments after `/api`, not yet escaped. */
export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string[];
  query?: object;
  /** A `Blob` is sent as it is, anything else as JSON. */
  body?: object;
  /** The reply is a `File`, and may take any time. */
  download?: { signal?: AbortSignal };
}

/** Makes a call under a key, once. Rejects with a {@link TallyroomError}. */
export type Requester = <Value>(key: string, call: Call) => Promise<Value>;

/** For a reply that is not the server's own, such as a proxy's error page. */
const CODE_BY_STATUS: Record<number, ErrorCode> = {
  400: 'invalid',
  401: 'forbidden',
  403: 'forbidden',
  404: 'not_found',
  405: 'invalid',
  413: 'invalid',
  414: 'invalid',
  429: 'rate_limited',
  431: 'invalid',
};

/** The function through which all calls to one server go. */
export function createRequester(url: string | URL, options: HttpOptions): Requester {
  const { origin, path: base } = parseAddress(url);
  const { httpTimeout = 60_000, fetch: send = fetch } = options;

  return async <Value>(key: string, { method, path, query = {}, body, download }: Call): Promise<Value> => {
    const target = new URL(`${origin}${base}/api/${path.map(segment).join('/')}`);
    for (const [name, value] of Object.entries(query)) if (value != null) target.searchParams.set(name, value);
    const json = body instanceof Blob ? undefined : body && JSON.stringify(body);
    const init = { method, headers: headersFor(key, json), body: json ?? (body as Blob | undefined) };
    let response: Response;
    let text: string;
    try {
      response = await send(target, { ...init, signal: download ? download.signal : AbortSignal.timeout(httpTimeout) });
      const name = download && response.ok && fileNameOf(response);
      if (name)
        return new File([await response.blob()], name, { type: response.headers.get('content-type') ?? '' }) as Value;
      text = await response.text();
    } catch (cause) {
      throw unavailable('The server cannot be reached, or did not reply in time.', cause);
    }
    return readReply(response, text) as Value;
  };
}

/** A URL resolves dots even when they are escaped, so deleting the poll `..` would aim at its room. */
function segment(name: string): string {
  if (!name || name === '.' || name === '..') throw invalid(`"${name}" is not a code or an id.`);
  return encodeURIComponent(name);
}

function fileNameOf({ headers }: Response): string | undefined {
  const disposition = headers.get('content-disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)$/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="?([^"]+)/.exec(disposition)?.[1];
}

function headersFor(key: string, json: string | undefined): Headers {
  try {
    return new Headers({ authorization: `Bearer ${key}`, ...(json && { 'content-type': 'application/json' }) });
  } catch {
    throw new TallyroomError({ code: 'forbidden', message: 'The key holds characters that no key has.' });
  }
}

function readReply({ ok, status }: Response, text: string): unknown {
  if (status === 204) return undefined;
  let body: ErrorBody | undefined;
  try {
    body = JSON.parse(text);
  } catch {
    // Told apart by its status, below.
  }
  if (ok && body) return body;
  if (body && ERROR_CODES.includes(body.code)) throw new TallyroomError(body);
  const message = `The reply (HTTP ${status}) did not come from Tallyroom's API.`;
  throw new TallyroomError({ code: CODE_BY_STATUS[status] ?? 'unavailable', message });
}
