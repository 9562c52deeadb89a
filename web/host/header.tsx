import type { JSX } from 'preact';
import logo from '../icon.svg';
import { Icon } from '../parts/icon.tsx';
import { useHost } from './host-context.ts';
import { reachOf } from './room/reach.ts';
import type { Tab } from './use-view.ts';

const TABS: Array<[Tab, string]> = [
  ['polls', 'Polls'],
  ['moderation', 'Moderation'],
  ['leaderboard', 'Leaderboard'],
  ['share', 'Share'],
  ['files', 'Import & export'],
  ['settings', 'Settings'],
];

export function Header(props: { tab: Tab; waiting: number; onTab(tab: Tab): void }): JSX.Element {
  const { room, state, access } = useHost();
  return (
    <header class="top">
      <div class="top-line">
        <a class="logo" href="./">
          <img src={logo} alt="Tallyroom: all rooms" width="32" height="32" />
        </a>
        <h1 dir="auto">{room.title}</h1>
        <p class="top-fact">
          <span class="wide muted">Code</span> <span class="room-code">{room.code}</span>
        </p>
        <p class="top-fact head-count">
          <Icon name="people" /> <b>{state.present.toLocaleString('en')}</b> <span class="wide muted">here</span>
        </p>
        {access && (
          // biome-ignore lint/security/noBlankTarget: our own display, which hands the clicker's keys to its opener
          <a class="button small" href={`r/${room.code}/display#${access.displayKey}`} target="_blank" rel="opener">
            <Icon name="display" /> <span class="wide">Open display</span>
          </a>
        )}
      </div>
      <nav class="tabs" aria-label="Room">
        {TABS.map(([tab, name]) => (
          <button key={tab} type="button" aria-current={tab === props.tab && 'page'} onClick={() => props.onTab(tab)}>
            {name}
            {tab === 'moderation' && props.waiting > 0 && (
              <span class="badge warn">
                {props.waiting.toLocaleString('en')} <span class="visually-hidden">waiting</span>
              </span>
            )}
            {tab === 'share' && reachOf(room.joinUrl) !== 'internet' && (
              <span class="badge warn" title="The join link is a private address">
                ! <span class="visually-hidden">private address</span>
              </span>
            )}
          </button>
        ))}
      </nav>
    </header>
  );
}
