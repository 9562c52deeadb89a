import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import pages, { precompress } from '../vite.config.ts';

/** Writes embed.js: a line that never needs caching, which loads the rest as a classic script or as a module. */
function loader(): Plugin {
  return {
    name: 'loader',
    generateBundle(_options, bundle): void {
      const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry);
      const path = JSON.stringify(`./${entry?.fileName}`);
      const source = `import(document.currentScript ? new URL(${path}, document.currentScript.src) : ${path});\n`;
      this.emitFile({ type: 'asset', fileName: 'embed.js', source });
    },
  };
}

// Apart from the pages, so that no chunk is shared with them and holds what only they use.
export default defineConfig({
  ...pages,
  plugins: [loader(), precompress()],
  build: {
    ...pages.build,
    modulePreload: false,
    rolldownOptions: { input: { embed: join(import.meta.dirname, 'main.ts') } },
  },
});
