import { setImmediate as yieldToSockets } from 'node:timers/promises';
import type { Log } from '../log.js';
import type { UploadStore } from '../store/upload-store.js';

/** Long enough for a draft that is left overnight. */
const UNSENT_LIFE_MS = 24 * 60 * 60_000;
const SWEEP_MS = 60 * 60_000;

/** Erases the uploads that were never sent, now and every hour. Returns the way to stop. */
export function sweepUnsentUploads(uploads: UploadStore, log: Log): () => Promise<void> {
  const stopped = new AbortController();
  const sweep = async () => {
    try {
      const before = Date.now() - UNSENT_LIFE_MS;
      while (!stopped.signal.aborted && (await uploads.discardOneBefore(before))) {
        await yieldToSockets();
      }
    } catch (error) {
      log.error({ err: error }, 'unsent uploads could not be erased');
    }
  };
  let sweeping = sweep();
  const timer = setInterval(() => {
    sweeping = sweeping.then(sweep);
  }, SWEEP_MS);

  return () => {
    stopped.abort();
    clearInterval(timer);
    return sweeping;
  };
}
