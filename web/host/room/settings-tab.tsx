import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { createAdminApi, type RoomChanges } from 'tallyroom-client';
import { serverUrl } from '../../page/address.ts';
import { ADMIN, heldKey } from '../held-keys.ts';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { CheckField } from '../ui/fields.tsx';
import { Entry, Panel } from '../ui/panel.tsx';
import { DeleteRoom, DuplicateRoom } from './room-dialogs.tsx';
import { RoomText } from './room-text.tsx';

/** A column of panels, each of which gets what it needs from `useHost`. */
export function SettingsTab(): JSX.Element {
  return (
    <div class="panels">
      <Panel title="Room">
        <RoomText setting="title" label="Room name" button="Rename" confirmation="Renamed." />
      </Panel>
      <Audience />
      <Housekeeping />
    </div>
  );
}

function Audience(): JSX.Element {
  const { client, room, attempt, until } = useHost();
  const [wanted, setWanted] = useState<RoomChanges>({});

  async function change(setting: 'reactions' | 'approveNicknames' | 'wordList', on: boolean): Promise<void> {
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
      <CheckField
        label="Hold back swear words and slurs"
        hint="Text and nicknames with one wait under Moderation, in every poll. The list knows only English."
        value={wanted.wordList ?? room.wordList}
        onChange={(on) => change('wordList', on)}
      />
      <RoomText
        setting="heldWords"
        label="Your own words to hold back"
        placeholder="One word or phrase to a line"
        button="Save words"
        confirmation="Your words are saved."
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
