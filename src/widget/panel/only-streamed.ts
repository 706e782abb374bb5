import type { ChatSnapshot } from '../session/chat.js';

/** Whether two snapshots differ in nothing but the text of the reply that is streaming. */
export function onlyStreamed(earlier: ChatSnapshot, later: ChatSnapshot): boolean {
  const { messages } = later;
  const keys = Object.keys(later) as (keyof ChatSnapshot)[];
  return (
    keys.every((key) => key === 'messages' || earlier[key] === later[key]) &&
    earlier.messages.length === messages.length &&
    messages.every((one, at) => one === earlier.messages[at] || one.state === 'streaming')
  );
}
