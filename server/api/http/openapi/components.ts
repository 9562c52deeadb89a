import { z } from 'zod';

const uri = (name: string): string => `#/components/schemas/${name}`;

/** Gathers zod schemas as a document's named components. */
export class Components {
  readonly #registry = z.registry<{ id: string }>();

  /** A reference to the schema. It keeps the first name that it was given. */
  refer(schema: z.ZodType, name: string): { $ref: string } {
    const id = this.#registry.get(schema)?.id ?? name.replace(/^./, (first) => first.toUpperCase());
    this.#registry.add(schema, { id });
    return { $ref: uri(id) };
  }

  /** As input, so that a request is described before its defaults, and a reply may gain fields. */
  toJSON(): Record<string, object> {
    const { schemas } = z.toJSONSchema(this.#registry, { io: 'input', uri });
    return Object.fromEntries(Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema]));
  }
}
