import { z } from 'zod';
import { ERROR_CODES, type ErrorBody } from '../../../../model/index.ts';
import { exactly } from './exactly.ts';

export const error = exactly<Omit<ErrorBody, 'reason'>>()(
  z.object({
    code: z.enum(ERROR_CODES),
    message: z.string().describe('The cause, in English'),
    field: z.string().optional().describe('The path of the input at fault, such as `options.1`'),
    choices: z.array(z.string()).optional().describe('When an import needs the option `field`: its possible values'),
  }),
);
