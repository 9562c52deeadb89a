import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { useFetched } from '../ui/use-fetched.ts';

export function AuditButton({ poll }: { poll: Poll }): JSX.Element {
  return (
    <Ask label="Audit" look="quiet small" title="Audit">
      <Recount poll={poll} />
    </Ask>
  );
}

function Recount({ poll }: { poll: Poll }): JSX.Element {
  const { client } = useHost();
  const { value: audit, error } = useFetched(() => client.auditPoll(poll), poll.id, undefined);
  const nameOf = (counter: string): string => poll.options.find(({ id }) => id === counter)?.label ?? counter;
  return (
    <div class="stack" role="status">
      <Failure error={error} />
      {!audit && !error && <p class="muted">Counting every ballot again…</p>}
      {audit && (
        <>
          <p class={`notice ${audit.ok ? 'good' : 'bad'}`}>
            {audit.ok ? 'The results match the ballots exactly.' : 'The results do not match the ballots.'}
          </p>
          <p>
            Recounted {count(audit.ballots, 'ballot')} from {count(audit.voters, 'voter')}
            {audit.retracted > 0 && `, leaving out ${audit.retracted.toLocaleString('en')} taken back`}.
          </p>
          {audit.differences.map(({ counter, stored, counted }) => (
            <p key={counter}>
              <bdi>{nameOf(counter)}</bdi>: {stored} shown, {counted} counted
            </p>
          ))}
        </>
      )}
    </div>
  );
}
