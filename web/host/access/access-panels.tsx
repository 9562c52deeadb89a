import type { JSX } from 'preact';
import { useHost } from '../host-context.ts';
import { Entry, Panel } from '../ui/panel.tsx';
import { InvitesPanel } from './invites-panel.tsx';
import { TurnoutPanel } from './turnout-panel.tsx';
import './access.css';

/** For an open room. */
export function DoorLock(): JSX.Element {
  const { client, room, attempt, say } = useHost();
  const { locked } = room;

  async function toggle(): Promise<void> {
    await client.updateRoom({ locked: !locked });
    say(locked ? 'The door is open.' : 'The door is locked.');
  }

  return (
    <Entry
      title={locked ? 'The door is locked' : 'The door is open'}
      hint={
        locked
          ? 'Newcomers are turned away. Any browser that has been in the room can come back.'
          : 'Each browser gets one vote. Once everyone is in, lock the door, so that a second browser gets none.'
      }
    >
      <button type="button" class="button" onClick={() => attempt(toggle)}>
        {locked ? 'Unlock the door' : 'Lock the door'}
      </button>
    </Entry>
  );
}

/** Takes the place of the join link in a room with one vote per person, where that link lets nobody in. */
export function PersonalAccess({ onPrint }: { onPrint(): void }): JSX.Element {
  const { room } = useHost();
  if (room.identity === 'invite') {
    return (
      <>
        <TurnoutPanel />
        <InvitesPanel onPrint={onPrint} />
      </>
    );
  }
  return (
    <Panel title="For the audience">
      <p>
        People vote inside your own app, which signs a token for each of them. The token’s audience is this room’s code,{' '}
        <span class="room-code">{room.code}</span>.
      </p>
    </Panel>
  );
}
