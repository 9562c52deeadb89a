import type { JSX } from 'preact';
import { QrCode } from '../../parts/qr-code.tsx';
import { DoorLock, PersonalAccess } from '../access/access-panels.tsx';
import { ArrivalsEntry } from '../access/arrivals.tsx';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { Entry, Panel } from '../ui/panel.tsx';
import { CopyButton } from './copy-button.tsx';
import { reachOf } from './reach.ts';

const WARNINGS = {
  computer: 'This link works on this computer only, so no phone can reach it.',
  network: 'This link is a private address. Phones on mobile data or guest Wi-Fi may not reach it.',
};

export function ShareTab({ onPrint }: { onPrint(): void }): JSX.Element {
  const { client, room, access, dropAccess, say } = useHost();
  const reach = reachOf(room.joinUrl);

  async function replaceHostKey(): Promise<void> {
    await client.replaceHostKey();
    dropAccess();
    say('The host and display links are replaced.');
  }

  async function replaceDisplayKey(): Promise<void> {
    await client.replaceDisplayKey();
    dropAccess();
    say('The display link is replaced.');
  }

  return (
    <div class="panels">
      {reach !== 'internet' && (
        <p class="notice warn">
          {WARNINGS[reach]} To reach everyone, ask whoever runs this server to give it a public HTTPS address, and to
          set PUBLIC_URL to that.
        </p>
      )}
      {room.identity !== 'open' ? (
        <PersonalAccess onPrint={onPrint} />
      ) : (
        <Panel title="For the audience">
          <div class="invitation">
            <QrCode text={room.joinUrl} label="QR code of the join link" />
            <div class="stack">
              <p class="room-code">{room.code}</p>
              <a href={room.joinUrl} target="_blank" rel="noreferrer">
                {room.joinUrl}
              </a>
              <div class="row">
                <CopyButton name="join link" link={room.joinUrl} />
              </div>
            </div>
          </div>
          <DoorLock />
          <ArrivalsEntry />
        </Panel>
      )}
      <Panel title="Secret links">
        <Entry title="Display" hint="For the big screen. It shows the room, and cannot control it.">
          <CopyButton name="display link" link={access?.displayUrl} />
          <Ask
            label="Replace"
            name="Replace the display link"
            look="quiet"
            title="Replace the display link?"
            confirm="Replace display link"
            danger
            onConfirm={replaceDisplayKey}
          >
            <p>Every open display stops until it is given the new link. Voters and votes are not affected.</p>
          </Ask>
        </Entry>
        <Entry title="Host" hint="Full control of this room. Keep a copy, and share it only with co-hosts.">
          <CopyButton name="host link" link={access?.hostUrl} />
          <Ask
            label="Replace"
            name="Replace the host link"
            look="quiet"
            title="Replace the host link?"
            confirm="Replace both links"
            danger
            onConfirm={replaceHostKey}
          >
            <p>
              The display link is replaced with it. This page carries on; other hosts and every display stop until they
              are given the new links. Voters and votes are not affected.
            </p>
          </Ask>
        </Entry>
      </Panel>
    </div>
  );
}
