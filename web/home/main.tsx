import { ADMIN, heldKey } from '../host/held-keys.ts';
import { loadTranslator } from '../i18n/languages.ts';
import { mount } from '../page/mount.ts';
import { takeKey } from '../page/page-key.ts';
import { pageStorage } from '../page/page-storage.ts';
import { HomePage } from './home-page.tsx';
import '../host/styles/shared.css';
import './home.css';

const storage = pageStorage();
const earlier = heldKey(storage, ADMIN);
const adminKey = takeKey(ADMIN, storage);

void loadTranslator(navigator.languages).then((translator) =>
  mount(<HomePage adminKey={adminKey} earlier={earlier} storage={storage} translator={translator} />),
);
