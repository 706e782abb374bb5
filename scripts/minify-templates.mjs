// A Vite plugin. A minifier leaves strings alone, and Lit's styles and markup are strings.
import { transformSync } from 'esbuild';
import { Visitor } from 'vite';

/** The line break stays, so the markup still has white space wherever it had some. */
const dropIndentation = (text) => text.replace(/\n\s+/g, '\n');

/** White space and comments only: rewriting the rules could undo a deliberate fallback. */
const minifyCss = (text) =>
  transformSync(text, { loader: 'css', minifyWhitespace: true }).code.trim();

function shorten({ tag, quasi: { quasis } }) {
  if (!['css', 'html', 'svg'].includes(tag.name)) return [];
  return quasis.map(({ start, value: { raw } }) => {
    // A piece beside a `${}` is no style sheet, and an escape reads differently in CSS.
    const isSheet = tag.name === 'css' && quasis.length === 1 && !raw.includes('\\');
    return { start, raw, short: isSheet ? minifyCss(raw) : dropIndentation(raw) };
  });
}

export function minifyTemplates() {
  return {
    name: 'minify-templates',
    transform: {
      filter: { id: { exclude: /node_modules/ }, code: /(css|html|svg)`/ },
      handler(code) {
        const edits = [];
        const visitor = new Visitor({
          TaggedTemplateExpression: (node) => void edits.push(...shorten(node)),
        });
        visitor.visit(this.parse(code));
        // From the end, so that no edit moves the next.
        for (const { start, raw, short } of edits.sort((left, right) => right.start - left.start)) {
          code = code.slice(0, start) + code.slice(start).replace(raw, () => short);
        }
        return code;
      },
    },
  };
}
