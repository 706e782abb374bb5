import { createContext, Script } from 'node:vm';

const sandbox = createContext({ task: undefined });
const runTask = new Script('task()');

/**
 * Stops a synchronous task after `limitMs`, and throws. `vm` is here only for its
 * time-out, which goes by the clock: so a task that a busy machine kept waiting is run again.
 */
export function withinTimeLimit<Result>(limitMs: number, task: () => Result): Result {
  const start = process.cpuUsage();
  for (;;) {
    try {
      sandbox.task = task;
      return runTask.runInContext(sandbox, { timeout: limitMs }) as Result;
    } catch (error) {
      const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      const { user, system } = process.cpuUsage(start);
      // Half, since even an idle machine does not give a task all of its time.
      if (!timedOut || (user + system) / 1000 > limitMs / 2) throw error;
    }
  }
}
