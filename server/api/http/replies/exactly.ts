import type { z } from 'zod';

type Leaf = string | number | boolean | null | undefined;

/** Every field's path, so that an optional field on one side only is noticed too. */
type Paths<Value> = Value extends Leaf
  ? never
  : Value extends readonly (infer Entry)[]
    ? Paths<Entry>
    : { [Key in keyof Value & string]-?: Key | `${Key}.${Paths<Value[Key]>}` }[keyof Value & string];

type Same<A, B> = [A, B, Paths<A>, Paths<B>] extends [B, A, Paths<B>, Paths<A>] ? unknown : never;

/** `exactly<Room>()(schema)` compiles only if the schema and the SDK's type say the same. */
export function exactly<Type>(): <Schema extends z.ZodType>(schema: Schema & Same<z.output<Schema>, Type>) => Schema {
  return (schema) => schema;
}
