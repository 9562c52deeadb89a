import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../setup/paths.js';
import { lacking, mdn } from './support.js';

/** @import { Identifier } from '@mdn/browser-compat-data' */
/** @import { Use } from './support.js' */

const { builtins, regular_expressions: regExps } = mdn.javascript;
/** @type {Record<string, Identifier | undefined>} */
const GLOBALS = { ...mdn.api.Window, ...mdn.api, ...builtins };
/** @type {Record<string, Identifier | undefined>} */
const OWNERS = { ...builtins?.Intl, ...GLOBALS };

/** A browser with no keyboard on its screen has no use for these. */
const KEYBOARD_HINTS = ['autocapitalize', 'autocorrect'];

/** Asking the type checker is slow, so it is asked only about names that some browser lacks on something. */
const SUSPECTS = new Set(
  [GLOBALS, ...Object.values(OWNERS)]
    .flatMap((owner) => Object.entries(owner ?? {}))
    .filter(([, feature]) => lacking(/** @type {Identifier} */ (feature)).length > 0)
    .map(([name]) => name.replace(/_static$/, '')),
);

/**
 * The built-in APIs that TypeScript files use. Types tell an array's `toSorted` from a method of our own.
 * @param {string[]} files
 * @returns {Use[]}
 */
export function usesInScripts(files) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, types: [] }, ROOT);
  const program = ts.createProgram(files, options);
  return files.flatMap((file) => {
    const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
    /** @type {Use[]} */
    const uses = [];
    /** @param {ts.Node} node */
    function visit(node) {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
      for (const [name, feature] of featuresOf(node, program)) {
        uses.push({ file, line: source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1, name, feature });
      }
      ts.forEachChild(node, visit);
    }
    visit(source);
    return uses;
  });
}

/**
 * @param {ts.Node} node
 * @param {ts.Program} program
 * @returns {[string, Identifier | undefined][]}
 */
function featuresOf(node, program) {
  // A bundler cannot rewrite these two.
  if (ts.isRegularExpressionLiteral(node)) {
    if (/\(\?<[=!]/.test(node.text)) return [['A lookbehind', regExps?.lookbehind_assertion]];
    return /\/\w*v\w*$/.test(node.text) ? [['The v flag', builtins?.RegExp?.unicodeSets]] : [];
  }
  if (!ts.isIdentifier(node) || !SUSPECTS.has(node.text)) return [];
  const checker = program.getTypeChecker();
  const { parent, text: name } = node;
  /** @type {(symbol: ts.Symbol | undefined) => boolean} */
  const isBuiltIn = (symbol) =>
    !!symbol?.declarations?.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));

  if (ts.isJsxAttribute(parent)) {
    return KEYBOARD_HINTS.includes(name) ? [] : [[`The attribute ${name}`, mdn.html.global_attributes?.[name]]];
  }
  const holder = holderOf(node);
  if (!holder) return isBuiltIn(checker.getSymbolAtLocation(node)) ? [[name, GLOBALS[name]]] : [];

  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(holder)));
  const member = type.getProperty(name);
  if (!isBuiltIn(member)) return [];
  // MDN files a member under the class that has it, which TypeScript may declare in a mixin, or as a variable.
  const declarers = (member?.declarations ?? []).map(({ parent }) =>
    nameOf(ts.isInterfaceDeclaration(parent) ? parent : parent.parent),
  );
  const isStatic = type.getProperty('prototype') !== undefined;
  for (const declarer of [...declarers, ...lineage(type)]) {
    const owner = declarer.replace(/^Readonly|Constructor$/g, '');
    const feature = (isStatic && OWNERS[owner]?.[`${name}_static`]) || OWNERS[owner]?.[name];
    if (feature) return [[`${owner}.${name}`, feature]];
  }
  return /^(window|globalThis|self)$/.test(holder.getText()) ? [[name, GLOBALS[name]]] : [];
}

/**
 * The object that a name is read from, in `object.name` or `const { name } = object`.
 * @param {ts.Identifier} node
 * @returns {ts.Node | undefined}
 */
function holderOf(node) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) return parent.expression;
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node) return parent.parent;
  return undefined;
}

/**
 * @param {ts.Node | undefined} declaration
 * @returns {string}
 */
function nameOf(declaration) {
  return /** @type {ts.NamedDeclaration | undefined} */ (declaration)?.name?.getText() ?? '';
}

/**
 * The names of a type and of all that it extends.
 * @param {ts.Type} type
 * @returns {string[]}
 */
function lineage(type) {
  return [type.getSymbol()?.name ?? '', ...(type.getBaseTypes() ?? []).flatMap(lineage)];
}
