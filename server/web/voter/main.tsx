import { createVoterClient } from 'tallyroom-client';
import { roomCode, serverUrl } from '../page/address.ts';
import { mountTranslated } from '../page/mount-translated.tsx';
import { pageStorage } from '../page/page-storage.ts';
import { VoterPage } from './voter-page.tsx';
import './voter.css';

const storage = pageStorage();
const client = createVoterClient(serverUrl(), roomCode(), { storage });
void mountTranslated(<VoterPage client={client} drafts={storage} />);
