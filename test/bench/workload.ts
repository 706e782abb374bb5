// The Markdown that the model streams. Every ninth word is numbered, so that a page can time it.

const WORDS =
  `the booking can be moved to another date when a room is free and your card was charged
  once for each night including breakfast taxes cleaning please check these details before travel`.split(
    /\s+/,
  );

/** Closes every text, so that a page can be asked whether it shows the whole of it. */
export const LAST_WORDS = 'is all';

class Writer {
  #count = 0;

  words(length: number) {
    const next = () => {
      const count = ++this.#count;
      return count % 9 === 0 ? `no${count}x` : WORDS[(count * 7) % WORDS.length];
    };
    return Array.from({ length }, next).join(' ');
  }

  sentence = () =>
    `Here ${this.words(8)} **${this.words(2)}** ${this.words(6)} \`${this.words(1)}\`. `;
  item = () => `- Item ${this.words(5)} *${this.words(2)}*\n`;
  row = () => `| ${this.words(2)} | ${this.words(1)} | ${this.words(3)} |\n`;
  line = () => `const total${this.#count} = add(nights, 2); // ${this.words(3)}\n`;
}

const TABLE_HEAD = '| Stay | Status | Notes |\n| --- | --- | --- |\n';
const times = (count: number, write: () => string) => Array.from({ length: count }, write).join('');

function section(writer: Writer) {
  return [
    `## About ${writer.words(2)}\n`,
    `${times(3, writer.sentence)}\n`,
    times(4, writer.item),
    TABLE_HEAD + times(3, writer.row),
    `\`\`\`js\n${times(4, writer.line)}\`\`\`\n`,
    '',
  ].join('\n');
}

export const SHAPES = {
  mixed: { head: '', piece: section, foot: '' },
  list: { head: '', piece: (writer) => writer.item(), foot: '' },
  table: { head: TABLE_HEAD, piece: (writer) => writer.row(), foot: '' },
  code: { head: '```js\n', piece: (writer) => writer.line(), foot: '```\n' },
  paragraph: { head: '', piece: (writer) => writer.sentence(), foot: '\n' },
};

/** Whole pieces, up to the first that reaches this length. */
export function markdown(shape: keyof typeof SHAPES, length: number) {
  const { head, piece, foot } = SHAPES[shape];
  const writer = new Writer();
  let text = head;
  while (text.length < length) text += piece(writer);
  return `${text}${foot}\nThat ${LAST_WORDS}.`;
}
