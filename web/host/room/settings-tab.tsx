import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { createAdminApi, type RoomChanges } from 'tallyroom-client';
import { serverUrl } from '../../page/address.ts';
import { ADMIN, heldKey } from '../held-keys.ts';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { CheckField, TextField } from '../ui/fields.tsx';
import { Entry, Panel } from '../ui/panel.tsx';
import { useRequest } from '../ui/use-request.ts';
import { useKept } from '../use-kept.ts';
import { DeleteRoom, DuplicateRoom } from './room-dialogs.tsx';

/** A column of panels, each of which gets what it needs from `useHost`. */
export function SettingsTab(): JSX.Element {
  return (
    <div class="panels">
      <RoomName />
      <Audience />
      <Housekeeping />
    </div>
  );
}

function RoomName(): JSX.Element {
  const { client, room, say, until } = useHost();
  const { busy, error, run } = useRequest();
  const [typed, setTyped] = useKept<string | null>('title', null);
  const title = typed ?? room.title;

  function submit(event: Event): void {
    event.preventDefault();
    void run(async () => {
      const { version } = await client.updateRoom({ title });
      await until((state) => (state.room?.version ?? 0) >= version);
      setTyped((kept) => (kept === title ? null : kept));
      say('Renamed.');
    });
  }

  return (
    <Panel title="Room">
      <form class="inline-form" onSubmit={submit}>
        <TextField label="Room name" required value={title} onChange={(text) => setTyped(() => text)} />
        <button type="submit" class="button" aria-disabled={busy}>
          Rename
        </button>
      </form>
      <Failure error={error} />
    </Panel>
  );
}

function Audience(): JSX.Element {
  const { client, room, attempt, until } = useHost();
  const [wanted, setWanted] = useState<RoomChanges>({});

  async function change(setting: 'reactions' | 'approveNicknames', on: boolean): Promise<void> {
    setWanted((others) => ({ ...others, [setting]: on }));
    await attempt(() => client.updateRoom({ [setting]: on }).then(() => until(({ room }) => room?.[setting] === on)));
    setWanted((others) => ({ ...others, [setting]: undefined }));
  }

  return (
    <Panel title="Audience">
      <CheckField
        label="Emoji reactions"
        hint="People can send emoji that float over the display."
        value={wanted.reactions ?? room.reactions}
        onChange={(on) => change('reactions', on)}
      />
      <CheckField
        label="Approve nicknames first"
        hint="A new nickname waits under Moderation before others see it."
        value={wanted.approveNicknames ?? room.approveNicknames}
        onChange={(on) => change('approveNicknames', on)}
      />
    </Panel>
  );
}

function Housekeeping(): JSX.Element {
  const { client, room, storage, hostKey } = useHost();
  const adminKey = heldKey(storage, ADMIN);
  // One client for all renders: it remembers a call whose reply was lost.
  const admin = useMemo(() => adminKey && createAdminApi(serverUrl(), adminKey), [adminKey]);
  const who = adminKey ? '' : ' Only the admin of this server can do this, from its start page.';

  async function leave(): Promise<void> {
    hostKey.set(null);
    location.replace('./');
  }

  return (
    <Panel title="Afterwards">
      <Entry title="Duplicate the room" hint={`The same polls with no votes, for the next class or talk.${who}`}>
        {admin && <DuplicateRoom room={room} admin={admin} />}
      </Entry>
      <Entry title="Forget the host link" hint="For a shared computer. The room stays as it is.">
        <Ask label="Forget" title="Forget the host link?" confirm="Forget the link" onConfirm={leave}>
          <p>To host this room from this browser again, you will need a copy of the link, or the admin key.</p>
        </Ask>
      </Entry>
      <Entry title="Delete the room" hint="Removes every poll and vote for good.">
        <DeleteRoom room={room} onDelete={() => client.deleteRoom().then(leave)} />
      </Entry>
    </Panel>
  );
}
