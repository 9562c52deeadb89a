import { createHostClient, dependable } from 'tallyroom-client';
import { roomCode, serverUrl } from '../page/address.ts';
import { mount } from '../page/mount.ts';
import { takeKey } from '../page/page-key.ts';
import { hostOf } from './held-keys.ts';
import { HostPage } from './host-page.tsx';
import { LockedOut } from './locked-out.tsx';
import './styles/shared.css';
import './styles/frame.css';
import './styles/remote.css';
import './styles/polls.css';
import './styles/editor.css';
import './styles/panels.css';
import './styles/report.css';

const storage = dependable();
const hostKey = takeKey(hostOf(roomCode()), storage);
const key = hostKey.get();

mount(
  key ? (
    <HostPage client={createHostClient(serverUrl(), roomCode(), key)} hostKey={hostKey} storage={storage} />
  ) : (
    <LockedOut reason="no_key" hostKey={hostKey} />
  ),
);
