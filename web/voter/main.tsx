import { mountTranslated } from '../page/mount-translated.tsx';
import { pageStorage } from '../page/page-storage.ts';
import { enter } from './entry.ts';
import { VoterPage } from './voter-page.tsx';
import './voter.css';

const { client, drafts } = enter(pageStorage());
void mountTranslated(<VoterPage client={client} drafts={drafts} />);
