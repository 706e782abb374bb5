import type { LanguageFn } from 'highlight.js';
import { createLowlight } from 'lowlight';

const lowlight = createLowlight();

type Tree = ReturnType<typeof lowlight.highlight>['children'][number];

export function learn(name: string, grammar: LanguageFn): void {
  if (!lowlight.listLanguages().includes(name)) lowlight.register(name, grammar);
}

/** The source as text and spans, whose classes name what each piece is. */
export function highlighted(language: string, source: string): Node {
  const nodes = new DocumentFragment();
  appendTrees(nodes, lowlight.highlight(language, source).children);
  return nodes;
}

function appendTrees(parent: ParentNode, trees: Tree[]): void {
  for (const tree of trees) {
    if (tree.type === 'text') parent.append(tree.value);
    if (tree.type !== 'element') continue;
    const span = document.createElement('span');
    // An embedded language's name and a scope's suffixes would collide with the panel's classes.
    const [scope = ''] = tree.properties.className as string[];
    if (scope.startsWith('hljs-')) span.className = scope;
    appendTrees(span, tree.children);
    parent.append(span);
  }
}
