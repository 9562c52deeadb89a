import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Content, Operation, Schema } from './openapi.ts';
import { SchemaView } from './schema-view.tsx';

export interface Located extends Operation {
  method: string;
  path: string;
}

function Part({ title, content = {} }: { title: string; content?: Content | undefined }): JSX.Element {
  const schema = content['application/json']?.schema;
  return (
    <section>
      <h3>{title}</h3>
      {schema ? <SchemaView schema={schema} /> : <code>{Object.keys(content).join(', ')}</code>}
    </section>
  );
}

function Details({ security, parameters, requestBody, responses }: Located): JSX.Element {
  const keys = security.flatMap(Object.keys).map((name) => name.replace('Key', ' key'));
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const querySchema: Schema = {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
  return (
    <div class="stack api-details">
      <p>{keys.length > 0 ? `Needs the ${keys.join(' or the ')}.` : 'Needs no key.'}</p>
      {query.length > 0 && <Part title="Query" content={{ 'application/json': { schema: querySchema } }} />}
      {requestBody && <Part title="Body" content={requestBody.content} />}
      {Object.entries(responses).map(([status, { description, content }]) => (
        <Part key={status} title={status === 'default' ? description : `${status} ${description}`} content={content} />
      ))}
    </div>
  );
}

/** One request. Its details are drawn once it is opened. */
export function OperationView(operation: Located): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="api-operation" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>
          <b>{operation.method.toUpperCase()}</b> {operation.path}
        </code>{' '}
        <span class="muted small">{operation.summary.replaceAll('`', '')}</span>
      </summary>
      {open && <Details {...operation} />}
    </details>
  );
}
