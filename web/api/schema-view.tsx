import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Schema } from './openapi.ts';

/** The document's named schemas. */
export const Schemas = createContext<Record<string, Schema>>({});

const nameIn = (ref: string): string => ref.slice(ref.lastIndexOf('/') + 1);
const variantsOf = ({ oneOf, anyOf }: Schema): Schema[] | undefined => oneOf ?? anyOf;

/** A type in a few words, as TypeScript would write it. */
function typeName(schema: Schema): string {
  if (schema.$ref) return nameIn(schema.$ref);
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  const variants = variantsOf(schema);
  if (variants) return [...new Set(variants.map(typeName))].join(' | ');
  if (schema.items) return schema.items.not ? '[]' : `list of ${typeName(schema.items)}`;
  if (schema.additionalProperties) return `map of ${typeName(schema.additionalProperties)}`;
  return [schema.type ?? 'anything'].flat().join(' | ');
}

function notes({ description, default: fallback, minimum, maximum, maxItems }: Schema): string {
  // Every whole number has the safe range as its bounds, which says nothing.
  const isStated = (bound: number | undefined): boolean => Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER;
  return [
    description?.replaceAll('`', ''),
    isStated(minimum) && `At least ${minimum}`,
    isStated(maximum ?? maxItems) && `At most ${maximum ?? maxItems}`,
    fallback !== undefined && `Default ${JSON.stringify(fallback)}`,
  ]
    .filter(Boolean)
    .join('. ');
}

/** The objects that a value can be or hold. */
function objectsIn(schema: Schema, named: Record<string, Schema>): Schema[] {
  if (schema.properties) return [schema];
  const inner = schema.$ref ? named[nameIn(schema.$ref)] : schema.items;
  return (inner ? [inner] : (variantsOf(schema) ?? [])).flatMap((each) => objectsIn(each, named));
}

/** What sets one of several objects apart, such as `kind: "quiz"`. */
function variantLabel({ properties = {}, required = [] }: Schema): string {
  const [name, field] = Object.entries(properties).find(([, each]) => 'const' in each) ?? [];
  return field ? `${name}: ${typeName(field)}` : `With ${required.join(', ')}`;
}

function Fields({ schema: { properties = {}, required = [] } }: { schema: Schema }): JSX.Element {
  return (
    <dl class="api-fields">
      {Object.entries(properties).map(([name, field]) => (
        <div key={name}>
          <dt>
            <code>{name}</code> {!required.includes(name) && <span class="muted small">optional</span>}
          </dt>
          <dd>
            <code class="api-type">{typeName(field)}</code> <SchemaView schema={field} folded />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A schema's notes and fields. */
export function SchemaView({ schema, folded }: { schema: Schema; folded?: boolean }): JSX.Element {
  const named = useContext(Schemas);
  const objects = objectsIn(schema, named);
  return (
    <>
      <span class="muted small">{notes((schema.$ref && named[nameIn(schema.$ref)]) || schema)}</span>
      {objects.map((object) =>
        objects.length === 1 && !folded ? (
          <Fields key="only" schema={object} />
        ) : (
          <details key={variantLabel(object)}>
            <summary>{objects.length === 1 ? 'Fields' : variantLabel(object)}</summary>
            <Fields schema={object} />
          </details>
        ),
      )}
    </>
  );
}
