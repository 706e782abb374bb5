// Draws groups of bars as an SVG that reads in light and dark.
import { whole, type Bars } from './figures.js';

const WIDTH = 760;
const LABELS = 190;
const LONGEST_BAR = 470;
const LINE = 26;

const STYLE = `
  text { font: 14px system-ui, sans-serif; fill: #24252d; dominant-baseline: middle }
  .title, .ours text { font-weight: 600 }
  .page { fill: #fff } .bar { fill: #b9bcc8 } .ours .bar { fill: #4f46e5 }
  @media (prefers-color-scheme: dark) {
    text { fill: #ececf1 } .page { fill: #191a1f } .bar { fill: #565967 } .ours .bar { fill: #8f89ff }
  }`;

function bar(name: string, value: number, width: number, y: number) {
  return `<g class="${name === 'Appilot' ? 'ours' : 'peer'}" transform="translate(${LABELS} ${y})">
    <text x="-10" text-anchor="end">${name}</text>
    <rect class="bar" y="-9" width="${width}" height="18" rx="3"/>
    <text x="${width + 8}">${whole(value)}</text>
  </g>`;
}

export function chart(groups: Bars[]) {
  const shapes: string[] = [];
  let y = 0;
  for (const { title, values } of groups) {
    shapes.push(`<text class="title" x="16" y="${(y += LINE)}">${title}</text>`);
    const sorted = Object.entries(values).sort(([, left], [, right]) => left - right);
    const [, largest] = sorted.at(-1);
    for (const [name, value] of sorted) {
      shapes.push(bar(name, value, Math.round((value / largest) * LONGEST_BAR), (y += LINE)));
    }
    y += LINE / 2;
  }
  const height = y + LINE / 2;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}">
  <style>${STYLE}</style>
  <rect class="page" width="${WIDTH}" height="${height}" rx="8"/>
  ${shapes.join('\n  ')}
</svg>\n`;
}
