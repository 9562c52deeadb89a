import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';

const BADGES = { draft: ['Draft', 'outline'], open: ['Open', 'good'], closed: ['Closed', ''] };

export function StatusBadge({ poll }: { poll: Poll }): JSX.Element {
  const [name, tone] = BADGES[poll.status];
  return <span class={`badge ${tone}`}>{name}</span>;
}
