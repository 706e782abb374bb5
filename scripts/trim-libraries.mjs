// A Vite plugin. These libraries hold code that the widget never runs and that a bundler cannot
// prove unused. A name that a new version no longer has fails the build.
import { Visitor } from 'vite';

/** By file, the classes, functions and methods to leave empty. */
const UNUSED = {
  // The client always gives its own WebSocket transport, and frames are text.
  'phoenix/priv/static/phoenix.mjs': [
    ...['LongPoll', 'request', 'fetchRequest', 'xdomainRequest', 'xhrRequest', 'parseJSON'],
    ...['connectWithFallback', 'replaceTransport', 'ping'],
    ...['binaryEncode', 'assertFieldSize', 'binaryDecode'],
    ...['decodePush', 'decodeReply', 'decodeBroadcast'],
  ],
  // The client compares arrays itself, and patches only add, remove and replace.
  'rfc6902/diff.js': ['diffArrays', 'intersection', 'isDestructive'],
  'rfc6902/index.js': ['createTests'],
  'rfc6902/patch.js': ['move', 'copy', 'test'],
};

const MARKED = 'marked/lib/marked.esm.js';
const MARKED_EXPORTS = ['Lexer', 'Tokenizer'];

function emptyBodies(code, program, names) {
  const bodies = [];
  const note = (name, holder) => {
    if (names.includes(name) && holder?.body) bodies.push({ ...holder.body, name });
  };
  new Visitor({
    FunctionDeclaration: (node) => note(node.id.name, node),
    VariableDeclarator: ({ id, init }) => note(id.name, init),
    MethodDefinition: ({ key, value }) => note(key.name, value),
    Property: ({ key, value }) => note(key.name, value),
  }).visit(program);

  const unclear = names.find((wanted) => bodies.filter(({ name }) => name === wanted).length !== 1);
  if (unclear) throw new Error(`"${unclear}" is not defined exactly once.`);
  // From the end, so that no edit moves the next.
  for (const { start, end, type } of bodies.sort((left, right) => right.start - left.start)) {
    code =
      code.slice(0, start) + (type === 'ClassBody' ? '{}' : '{throw Error()}') + code.slice(end);
  }
  return code;
}

/** marked ends by building a default instance, which keeps its whole HTML renderer alive. */
function lexerAlone(code, { body }) {
  const { specifiers } = body.findLast(({ type }) => type === 'ExportNamedDeclaration');
  const localName = (name) => specifiers.find(({ exported }) => exported.name === name).local.name;
  const { start } = body.find(({ declarations }) =>
    declarations?.some(({ id }) => id.name === localName('Marked')),
  );
  const kept = MARKED_EXPORTS.map((name) => `${localName(name)} as ${name}`);
  return `${code.slice(0, start)}\nexport { ${kept.join(', ')} };`;
}

export function trimLibraries() {
  return {
    name: 'trim-libraries',
    enforce: 'pre',
    transform: {
      filter: { id: /node_modules\/(phoenix|rfc6902|marked)\// },
      handler(code, id) {
        const file = id.split('node_modules/').at(-1);
        if (file === MARKED) return lexerAlone(code, this.parse(code));
        return UNUSED[file] && emptyBodies(code, this.parse(code), UNUSED[file]);
      },
    },
  };
}
