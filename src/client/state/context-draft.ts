import { current, Immer, isDraft } from 'immer';
import { isRecord, type JsonObject } from '../../protocol/json.js';

/** By default immer would freeze the page's own objects, once they are put into a draft. */
const immer = new Immer({ autoFreeze: false });

/** What a recipe makes of a context. */
export function applyRecipe(base: JsonObject, recipe: (draft: JsonObject) => unknown): object {
  return immer.produce<object>(base, (draft) => {
    const returned = recipe(draft as JsonObject);
    if (returned instanceof Promise) throw new TypeError('updateContext takes no async function.');
    // `draft => draft.items.push(item)` returns a value by accident, which immer would refuse.
    const isNewContext = isRecord(returned) && !isDraft(returned) && isUntouched(draft, base);
    return isNewContext ? returned : undefined;
  });
}

function isUntouched(draft: object, base: object): boolean {
  try {
    return current(draft) === base;
  } catch {
    // immer overflows its stack on a circular value, which only a change can have put there.
    return false;
  }
}
