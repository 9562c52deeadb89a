import { Webhook } from 'standardwebhooks';
import type { DeliveryDoc, WebhookDoc } from '../storage/access-documents.ts';

export const TIMEOUT_MS = 10_000;
const EXCERPT_BYTES = 200;

/** The start of a reply's first chunk. The rest is never read. */
async function excerpt({ body }: Response): Promise<string> {
  for await (const chunk of body ?? []) return new TextDecoder().decode(chunk.subarray(0, EXCERPT_BYTES)).trim();
  return '';
}

/** One attempt, which `stop` can cut short. Resolves with why it failed, or with undefined if the receiver took it. */
export async function post(
  { url, secret }: WebhookDoc,
  { _id, body }: DeliveryDoc,
  now: number,
  stop: AbortController,
): Promise<string | undefined> {
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Tallyroom',
    'webhook-id': _id,
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': new Webhook(secret).sign(_id, new Date(now), body),
  };
  const timer = setTimeout(() => stop.abort(new Error(`No reply within ${TIMEOUT_MS / 1000} s`)), TIMEOUT_MS);
  try {
    const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal: stop.signal });
    if (!response.ok) {
      const said = response.status < 400 ? 'Redirects are not followed' : await excerpt(response);
      return `HTTP ${response.status}${said && `: ${said}`}`;
    }
    return undefined;
  } catch (error) {
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    return cause?.message || cause?.code || message;
  } finally {
    clearTimeout(timer);
    // Lets go of a reply that is still coming.
    stop.abort();
  }
}
