/** Arabic-Indic, Persian, Devanagari, Bengali and Thai. NFKC takes care of full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function withPlainSigns(typed: string): string {
  return typed
    .replace(/\P{No}/gu, (sign) => sign.normalize('NFKC')) // 10² is not 102.
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Nd}/gu, (digit) => {
      const code = digit.charCodeAt(0);
      const zero = ZEROS.find((zero) => code >= zero && code < zero + 10);
      return zero ? String(code - zero) : digit;
    })
    .replace(/[−‐–ー]/g, '-')
    .replace(/[、،]/g, ',')
    .replaceAll('。', '.')
    .trim()
    .replace(/^([+-])\s+/, '$1')
    .replace(/['’٬]/g, ' ');
}

function readWith(text: string, decimalMark: string): number {
  const groupMark = decimalMark === '.' ? '[, ]' : '[. ]';
  // India groups by two, but for the last three digits.
  const grouped = `[1-9]\\d{0,2}(?:${groupMark}\\d{2,3})*${groupMark}\\d{3}`;
  const form = `^([+-]?(?:${grouped}|\\d*))(?:[${decimalMark}٫](\\d*))?(e[+-]?\\d+)?$`;
  const [, whole = '', fraction = '', exponent = ''] = new RegExp(form, 'i').exec(text) ?? [];
  return Number(`${whole.replace(/[., ]/g, '')}.${fraction}${exponent}`);
}

/** A number as people write it. The language settles only what is one both ways, such as 1,500. */
export function readNumber(typed: string, language?: string): number | undefined {
  const text = withPlainSigns(typed);
  const prefersComma = (0.5).toLocaleString(language).includes(',');
  const marks = prefersComma ? [',', '.'] : ['.', ','];
  return marks.map((mark) => readWith(text, mark)).find(Number.isFinite);
}
