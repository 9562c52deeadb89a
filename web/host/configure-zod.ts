import { z } from 'zod';

// The page's Content-Security-Policy forbids `new Function`, which zod tries when the first schema is made.
z.config({ jitless: true });
