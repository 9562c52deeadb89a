import { ADMIN_KEY } from './server-process.ts';

/** A server's metrics, by name and labels, without the `tallyroom_` prefix. */
export async function scrape(url: string): Promise<Record<string, number>> {
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  const samples = (await response.text()).matchAll(/^tallyroom_(\S+) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}
