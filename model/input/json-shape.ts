/** No request nests more than four deep. Far deeper ones overflow the stack of whatever walks them. */
export const MAX_JSON_DEPTH = 32;

/**
 * Why a JSON text must not be parsed, if it must not. Its size says little: `{}` is two bytes of text and some sixty
 * of heap, and a parse cannot be stopped half way. Whether it is valid is left to the parser.
 */
export function jsonShapeFault(json: string, maxValues: number): string | undefined {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      inString = !inString;
    } else if (inString) {
      if (character === '\\') at++;
    } else if (character === ']' || character === '}') {
      depth--;
    } else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > MAX_JSON_DEPTH) {
        return `The JSON is nested too deeply: the limit is ${MAX_JSON_DEPTH} levels.`;
      }
      if (++values > maxValues) return `The JSON holds too many values: the limit is ${maxValues}.`;
    }
  }
  return undefined;
}
