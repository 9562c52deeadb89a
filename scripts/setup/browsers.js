/**
 * The oldest browsers that the pages, the embeds and the SDK support, as docs/host/screens.md names them. An audience brings
 * old phones. The build rewrites syntax for them, and `npm run lint` refuses the APIs and CSS that they lack.
 */
export const BROWSERS = { chrome: '106', firefox: '110', safari: '15.4', safari_ios: '15.4' };

/** The same, as the bundlers name them. */
export const BUILD_TARGET = Object.entries(BROWSERS).map(([name, version]) => name.replace('safari_', '') + version);
