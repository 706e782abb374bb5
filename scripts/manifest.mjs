// The custom-elements manifest, from the element's class and its comments.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
// Not the analyzer's command line, which needs a native module.
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { readJson, ROOT } from './commands.mjs';

function parse(path) {
  const text = readFileSync(join(ROOT, path), 'utf8');
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
}

/** Each event's name and type, as the compiler holds the code to them. */
export function eventTypes() {
  const { statements } = parse('src/widget/events.ts');
  const { members } = statements.find(({ name }) => name?.text === 'AppilotEventMap');
  return new Map(members.map(({ name, type }) => [name.text, type.getText()]));
}

/** Analyzer 0.11 fails on a spread among a Lit property's options. */
const skipSpreads = {
  name: 'skip-spreads',
  collectPhase({ node }) {
    if (!ts.isObjectLiteralExpression(node)) return;
    node.properties = node.properties.filter((property) => !ts.isSpreadAssignment(property));
  },
};

/** `heading?: string` comes out as `string | undefined`, which clutters every row. */
function withPlainType(entry) {
  const text = entry.type?.text.replace(/ \| undefined$/, '');
  return text ? { ...entry, type: { text } } : entry;
}

/** Its property may also take a function or `null`, but an attribute is a flag, a choice or text. */
function asAttribute(attribute) {
  const { text } = withPlainType(attribute).type;
  return { ...attribute, type: { text: /^(boolean$|')/.test(text) ? text : 'string' } };
}

const isPublic = ({ name, static: isStatic, privacy = 'public' }) =>
  privacy === 'public' && !isStatic && !name.startsWith('#');

/** What a page can use of the element. */
export function describeElement() {
  const plugins = [skipSpreads, ...litPlugin()];
  const { modules } = create({ modules: [parse('src/widget/element.ts')], plugins });
  const element = modules[0].declarations.find(({ tagName }) => tagName);
  const types = eventTypes();
  return {
    ...element,
    attributes: element.attributes.map(asAttribute),
    members: element.members.filter(isPublic).map(withPlainType),
    events: element.events.map((event) => ({ ...event, type: { text: types.get(event.name) } })),
  };
}

export function writeManifest() {
  const { customElements, exports } = readJson('package.json');
  // Tools import the module that the manifest names, so it is the built one.
  const path = exports['./widget'].default.replace('./', '');
  const element = describeElement();
  const declaration = { name: element.name, module: path };
  const module = {
    kind: 'javascript-module',
    path,
    declarations: [element],
    exports: [
      { kind: 'js', name: element.name, declaration },
      { kind: 'custom-element-definition', name: element.tagName, declaration },
    ],
  };
  const file = join(ROOT, customElements);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ schemaVersion: '1.0.0', modules: [module] }, null, 2));
}
