import { Fragment, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Entitlement, type Poll, type Receipt, resultsOf } from 'tallyroom-client';
import { checkBallots, type HeldCheck } from '../../client-sdk/src/formal.ts';
import { download } from '../host/files/download.ts';
import { useTexts } from '../i18n/feature-texts.ts';
import { useTranslator } from '../i18n/translator.ts';
import { nextTry } from '../page/download.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Wording } from '../rich-text/wording.tsx';
import type { CheckingVoter } from './formal-voter.ts';
import texts from './texts.ts';

interface Props {
  poll: Poll;
  voter: CheckingVoter;
}

type Alarm = HeldCheck & { status: 'alarm' };

const isAlarm = (check: HeldCheck): check is Alarm => check.status === 'alarm';

interface Found {
  /** What was on screen for these findings. */
  shown: string;
  checks: HeldCheck[];
}

/** A poll gets a new component when the talk moves on, and proving heavy ballots again would hold up the next vote. */
const counted = new WeakMap<Poll, Found>();

/** Checks again whenever what is on screen changes. Undefined while a finding would be out of date. */
function useChecks({ poll, voter: { client, state } }: Props): HeldCheck[] | undefined {
  // Until the record is written there is only the turnout, which changes with each vote and cannot be checked.
  const results = poll.record?.state === 'written' ? resultsOf(state, poll) : undefined;
  const ballots = Object.values(state.ballots[poll.id] ?? {});
  // Or each acknowledgement of "all alike" would have all the receipts so far checked again.
  const waits = ballots.length > 1 && poll.status === 'open' && ballots.some(({ status }) => status === 'sending');
  const shown = JSON.stringify([poll, waits || ballots.map(({ stored }) => stored?.answer), results]);
  const [found, setFound] = useState<Found>();
  useEffect(() => {
    const known = counted.get(poll);
    if (known?.shown === shown) return setFound(known);
    if (waits) return;
    const outdated = new AbortController();
    const { signal } = outdated;
    void (async () => {
      for (let failures = 0; !signal.aborted; await nextTry(failures++)) {
        const checks = await checkBallots(client, poll, { signal, shown: { poll, results } }).catch(() => undefined);
        if (signal.aborted) return;
        if (!checks) continue;
        if (checks.length > 0 && checks.every(({ status }) => status === 'counted'))
          counted.set(poll, { shown, checks });
        return setFound({ shown, checks });
      }
    })();
    return () => outdated.abort();
  }, [client, shown]);
  return found?.shown === shown || found?.checks.some(isAlarm) ? found?.checks : undefined;
}

interface SaveProps {
  poll: Poll;
  receipt: Receipt;
  look: string;
  /** Among a proxy's ballots. */
  whose?: Partial<Entitlement>;
}

export function SaveReceipt({ poll, receipt, look, whose }: SaveProps): JSX.Element {
  const t = useTexts(texts);
  const name = `receipt-${poll.id}${whose?.for ? `-for-${whose.for}` : ''}.json`;
  return (
    <button
      type="button"
      class={`button small ${look}`}
      aria-label={whose?.name && t('saveReceiptOf', { name: whose.name })}
      onClick={() => download(new File([JSON.stringify(receipt)], name, { type: 'application/json' }))}
    >
      {t('saveReceipt')}
    </button>
  );
}

function Finding(props: { tone: string; icon: IconName; title: string; children: JSX.Element }): JSX.Element {
  return (
    <div class={`formal-finding verdict notice ${props.tone}`}>
      <Icon name={props.icon} />
      <strong>{props.title}</strong>
      {props.children}
    </div>
  );
}

/** Each fault is said once, with the ballots that have it. */
function Faults({ poll, alarms }: { poll: Poll; alarms: Alarm[] }): JSX.Element {
  const [t, audience] = [useTexts(texts), useTranslator()];
  const faults = [...new Set(alarms.map(({ fault }) => fault))];
  return (
    <>
      {faults.map((fault) => {
        const found = alarms.filter((alarm) => alarm.fault === fault);
        return (
          <Fragment key={fault}>
            <p>
              {t(`fault.${fault}`)} {t(found.some(({ receipt }) => receipt) ? 'alarmAdvice' : 'tellOthers')}
            </p>
            {found.map((alarm) => (
              <Fragment key={alarm.for ?? ''}>
                {alarm.for && <b>{audience('ballotOf', { name: alarm.name ?? `#${alarm.for}` })}</b>}
                {alarm.receipt && (
                  <SaveReceipt poll={poll} receipt={alarm.receipt} whose={alarm} look="primary danger" />
                )}
              </Fragment>
            ))}
          </Fragment>
        );
      })}
    </>
  );
}

interface CheckedProps extends Props {
  /** For a poll that is not on the page. */
  onlyAlarm?: boolean;
  /** The list of their ballots has the receipts. */
  isProxy?: boolean;
}

/** What this device has found out about its ballots. */
export function CheckedBallot({ onlyAlarm = false, isProxy = false, ...props }: CheckedProps): JSX.Element {
  const t = useTexts(texts);
  const { poll, voter } = props;
  const checks = useChecks(props);
  const alarms = checks?.filter(isAlarm) ?? [];

  function finding(): JSX.Element | undefined {
    if (onlyAlarm || alarms.length > 0) return undefined;
    const receipt = isProxy ? undefined : voter.client.getKeptBallot(poll)?.receipt;
    const save = (look: string): JSX.Element | undefined => receipt && <SaveReceipt {...{ poll, receipt, look }} />;
    const n = checks?.length ?? Object.values(voter.state.ballots[poll.id] ?? {}).filter(({ stored }) => stored).length;
    if (isProxy ? n === 0 : !receipt) return undefined;
    // Without an alarm, all have the same status.
    const status = checks?.[0]?.status;
    // A server can call any vote void, and the receipt is then the only proof that it took this ballot.
    if (status === 'void') return save('');
    const [tone, icon, what] =
      status === 'counted'
        ? (['good', 'check', 'counted'] as const)
        : status && poll.status === 'open'
          ? (['accent', 'check', 'cast'] as const)
          : (['', 'spinner', undefined] as const);
    const words = isProxy ? (`${what ?? 'cast'}Held` as const) : (what ?? 'cast');
    return (
      <Finding tone={tone} icon={icon} title={t(what ? words : 'checking', { n })}>
        <div>
          <p class="small">{t(`${words}Text`, { n })}</p>
          {save('quiet')}
        </div>
      </Finding>
    );
  }

  return (
    <>
      <div class="formal-live" role="status">
        {finding()}
      </div>
      <div class="formal-live" role="alert">
        {alarms.length > 0 && (
          <Finding tone="bad" icon="alert" title={t('alarm')}>
            <div class="stack">
              {onlyAlarm && (
                <b dir="auto">
                  <Wording poll={poll} text={poll.title} as="line" />
                </b>
              )}
              <Faults poll={poll} alarms={alarms} />
            </div>
          </Finding>
        )}
      </div>
    </>
  );
}
