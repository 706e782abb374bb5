/** The words that are needed before the panel's code has loaded. */
export const LAUNCHER_STRINGS = {
  openChat: 'Open chat',
  closeChat: 'Close chat',
  loadFailed: 'The chat could not load. Check your connection.',
  tryAgain: 'Try again',
};

export type LauncherStrings = typeof LAUNCHER_STRINGS;

/** A missing or empty override leaves the default, so that no control is ever without a name. */
export function withOverrides<Strings extends object>(
  defaults: Strings,
  overrides: Partial<Strings> | undefined,
): Strings {
  const given = Object.entries(overrides ?? {}).filter(([, text]) => text);
  return { ...defaults, ...Object.fromEntries(given) };
}
