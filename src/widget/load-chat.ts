type ChatModule = typeof import('./chat-controller.js');

let failedAddress: string | undefined;
let attempts = 0;

/** Fetches the panel and the session, which are one chunk. May be called again after a failure. */
export async function loadChat(): Promise<ChatModule> {
  try {
    if (!failedAddress) return await import('./chat-controller.js');
    const fresh = `${failedAddress}?attempt=${attempts}`;
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ fresh)) as ChatModule;
  } catch (error) {
    // Chromium remembers a failed import for the life of the page (whatwg/html#6768), but its
    // message names the address, and under another query that is another module.
    failedAddress ??= /module: (http\S+\.js)$/.exec(String(error))?.[1];
    attempts++;
    throw error;
  }
}
