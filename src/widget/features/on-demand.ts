/** Makes a function that fetches a chunk, and that may be called again after a failure. */
export function onDemand<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  let attempts = 0;
  let next = load;

  return () =>
    (loading ??= next().catch((error: unknown) => {
      // Chromium remembers a failed import for the life of the page (whatwg/html#6768), but its
      // message names the address, and under another query that is another module.
      const address = /module: (http\S+\.js)/.exec(String(error))?.[1];
      const fresh = `${address ?? ''}?attempt=${++attempts}`;
      if (address) {
        next = () => import(/* @vite-ignore */ /* webpackIgnore: true */ fresh) as Promise<Module>;
      }
      loading = undefined;
      throw error;
    }));
}
