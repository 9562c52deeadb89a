const DARK_QUERY = /screen and \(prefers-color-scheme: ?dark\)/g;

/** A page that is always light must not get dark buttons, so only `auto` follows the visitor's setting. */
function themed(css: string, theme: string | null): string {
  return theme === 'auto' ? css : css.replace(DARK_QUERY, theme === 'dark' ? 'screen' : 'not all');
}

/** Styles shadow roots. Each sheet is parsed once, and needs no `style-src` from the page's policy. */
export class Styles {
  readonly #sheets = new Map<string, CSSStyleSheet>();

  /** Returns the CSS if the browser cannot adopt a sheet (Safari before 16.4), for a <style> to hold. */
  apply(root: ShadowRoot, css: string, theme: string | null): string | undefined {
    const text = themed(css, theme);
    // Older browsers: they leave here.
    if (!root.adoptedStyleSheets) return text;
    let sheet = this.#sheets.get(text);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      // Older browsers: they have left above.
      sheet.replaceSync(text);
      this.#sheets.set(text, sheet);
    }
    // Older browsers: they have left above.
    root.adoptedStyleSheets = [sheet];
    return undefined;
  }
}
