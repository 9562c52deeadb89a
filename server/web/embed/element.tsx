import { type ComponentChild, type ComponentType, render } from 'preact';
import type { JwtSource } from 'tallyroom-client';
import { directionOf } from '../i18n/languages.ts';
import { Language, type Translator } from '../i18n/translator.ts';
import { ignoreSecondClicks } from '../parts/ignore-second-clicks.ts';
import { type Entry, isSameEntry, type Lease, type SharedRoom, type SharedRooms } from './shared-rooms.ts';
import type { Styles } from './styles.ts';

const ATTRIBUTES = ['room', 'poll', 'item-key', 'results', 'invite', 'jwt-url', 'theme', 'lang'] as const;

type Attribute = (typeof ATTRIBUTES)[number];

/** What all the embeds on a page share. */
export interface Page {
  rooms: SharedRooms;
  styles: Styles;
  translator(language: string): Promise<Translator>;
}

export interface ViewProps {
  room: SharedRoom;
  attributes: Partial<Record<Attribute, string>>;
}

/** What one kind of element shows. */
export interface Embed {
  View: ComponentType<ViewProps>;
  css: string;
  required: Attribute[];
}

/** A custom element that joins the room which its attributes name, and shows an embed in its shadow root. */
export function embedElement(page: Page, loadEmbed: () => Promise<Embed>): CustomElementConstructor {
  return class extends HTMLElement {
    static observedAttributes = ATTRIBUTES;
    readonly #root = this.attachShadow({ mode: 'open' });
    #jwt: JwtSource | undefined;
    #lease: Lease | undefined;
    #updates = 0;

    constructor() {
      super();
      // Set before this script arrived, it would hide the accessor.
      this.#jwt = Object.getOwnPropertyDescriptor(this, 'jwt')?.value;
      Reflect.deleteProperty(this, 'jwt');
    }

    get jwt(): JwtSource | undefined {
      return this.#jwt;
    }

    set jwt(source: JwtSource | undefined) {
      this.#jwt = source ?? undefined;
      void this.#update();
    }

    connectedCallback(): void {
      void this.#update();
    }

    disconnectedCallback(): void {
      void this.#update();
    }

    attributeChangedCallback(): void {
      void this.#update();
    }

    /** Changes made together are acted on once, and for all elements in the same tick, so that they share a lookup. */
    async #update(): Promise<void> {
      const update = ++this.#updates;
      const language = this.closest('[lang]')?.getAttribute('lang') ?? '';
      const [embed, translator] = await Promise.all([loadEmbed(), page.translator(language)]);
      if (update !== this.#updates) return;
      if (!this.isConnected) {
        this.#join(undefined);
        return render(null, this.#root);
      }
      const css = page.styles.apply(this.#root, embed.css, this.getAttribute('theme'));
      render(
        <Language.Provider value={translator}>
          {css && <style>{css}</style>}
          <div ref={ignoreSecondClicks} class="embed" lang={translator.locale} dir={directionOf(translator)}>
            {this.#content(embed)}
          </div>
        </Language.Provider>,
        this.#root,
      );
    }

    #content({ View, required }: Embed): ComponentChild {
      const attributes: ViewProps['attributes'] = Object.fromEntries(
        ATTRIBUTES.map((name) => [name, this.getAttribute(name) ?? undefined]),
      );
      const { room = '', invite, 'jwt-url': jwtUrl } = attributes;
      const entry = { room, invite: invite || undefined, jwt: this.#jwt, jwtUrl: jwtUrl || undefined };
      const missing = required.find((name) => !attributes[name]);
      const ambiguous = [entry.invite, entry.jwt, entry.jwtUrl].filter(Boolean).length > 1;
      const shared = this.#join(missing || ambiguous ? undefined : entry);
      if (shared) return <View key={shared} room={shared} attributes={attributes} />;
      const fault = missing ? `needs the attribute ${missing}` : 'takes only one of invite, jwt and jwt-url';
      return <p class="fault" lang="en" dir="ltr">{`<${this.localName}> ${fault}.`}</p>;
    }

    #join(entry: Entry | undefined): SharedRoom | undefined {
      if (!entry || !this.#lease || !isSameEntry(entry, this.#lease.entry)) {
        this.#lease?.release();
        this.#lease = entry && page.rooms.lease(entry);
      }
      return this.#lease?.room;
    }
  };
}
