import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AdminApi, Room } from 'tallyroom-client';
import { enterRoom } from '../held-keys.ts';
import { Ask } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';

// The start page has these two as well.

export function DuplicateRoom({ room, admin, look }: { room: Room; admin: AdminApi; look?: string }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const title = typed ?? room.title;
  return (
    <Ask
      label="Duplicate"
      name={`Duplicate ${room.title}`}
      look={look}
      title="Duplicate this room"
      confirm="Create the copy"
      onConfirm={() => admin.duplicateRoom(room.code, { title }).then(enterRoom)}
    >
      <p>The copy has the same polls as drafts, a new code, and no votes.</p>
      <TextField label="Name of the copy" required value={title} onChange={setTyped} />
    </Ask>
  );
}

export function DeleteRoom(props: { room: Room; look?: string; onDelete(): Promise<unknown> }): JSX.Element {
  const { title, code } = props.room;
  return (
    <Ask
      label="Delete"
      name={`Delete ${title}`}
      look={`danger ${props.look ?? ''}`}
      title="Delete this room?"
      confirm="Delete room"
      danger
      onConfirm={props.onDelete}
    >
      <p>
        “<bdi>{title}</bdi>” ({code}) will be deleted with all its polls and votes, and everyone in it is disconnected.
        This cannot be undone.
      </p>
    </Ask>
  );
}
