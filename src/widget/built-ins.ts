// The build of widget.js puts these in the place of two built-ins that Prototype and MooTools
// spoil. It does so in our dependencies too, and leaves the page's own as they are.

type Replacer = (this: unknown, key: string, value: unknown) => unknown;

const { stringify: nativeStringify } = globalThis.JSON;

/** `Array.prototype.toJSON` would turn each array into a string. */
export function stringify(value: unknown, replacer?: Replacer | null, space?: number): string {
  if (!('toJSON' in Array.prototype)) return nativeStringify(value, replacer ?? undefined, space);
  function keepArrays(this: Record<string, unknown>, key: string, converted: unknown): unknown {
    const kept = Array.isArray(this[key]) ? this[key] : converted;
    return replacer ? replacer.call(this, key, kept) : kept;
  }
  return nativeStringify(value, keepArrays, space);
}

/** Their `Array.from` knows neither iterators nor a second argument. */
export function arrayFrom<Item>(
  items: Iterable<Item> | ArrayLike<Item>,
  map?: (item: Item, index: number) => unknown,
): unknown[] {
  const iterable = Symbol.iterator in Object(items) ? items : Array.prototype.values.call(items);
  const list = [...(iterable as Iterable<Item>)];
  return map ? list.map((item, index) => map(item, index)) : list;
}
