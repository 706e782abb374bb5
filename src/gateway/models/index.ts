import { OfflineModel } from './offline/offline-model.js';
import { ProviderModel } from './provider/provider-model.js';
import { readSettings, type ModelOptions } from './provider/settings.js';
import type { Model } from './step.js';

/** Calls nothing yet. Throws, naming the cause and the mend, if a setting is bad or missing. */
export function createModel(options: ModelOptions): Model {
  const settings = readSettings(options);
  return settings
    ? new ProviderModel(settings, options.attachments)
    : new OfflineModel(options.attachments);
}
