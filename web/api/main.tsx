import type { JSX } from 'preact';
import { mount } from '../page/mount.ts';
import type { OpenApi } from './openapi.ts';
import { OperationView } from './operation-view.tsx';
import { Schemas } from './schema-view.tsx';
import './api.css';

const DOCUMENT = 'api/openapi.json';

function ApiPage({ info, servers, tags, paths, components }: OpenApi): JSX.Element {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  return (
    <main class="api-page stack">
      <h1>
        {info.title} <span class="badge">{info.version}</span>
      </h1>
      <p>
        {info.description} Paths are under <code>{servers[0]?.url}</code>, and a key travels as{' '}
        <code>Authorization: Bearer KEY</code>. For tools, there is the <a href={DOCUMENT}>OpenAPI document</a>.
      </p>
      <Schemas.Provider value={components.schemas}>
        {tags.map(({ name }) => (
          <section key={name} class="card">
            <h2>{name}</h2>
            {operations
              .filter((operation) => operation.tags.includes(name))
              .map((operation) => (
                <OperationView key={operation.operationId} {...operation} />
              ))}
          </section>
        ))}
      </Schemas.Provider>
    </main>
  );
}

fetch(DOCUMENT)
  .then((response) => (response.ok ? response.json() : Promise.reject()))
  .then(
    (api: OpenApi) => mount(<ApiPage {...api} />),
    () => mount(<main class="api-page">The API’s description could not be loaded. Reload the page.</main>),
  );
