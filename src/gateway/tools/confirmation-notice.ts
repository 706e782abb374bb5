/** Ends a mutating tool's description. Without it, models ask in prose first and the user says yes twice. */
export const CONFIRMATION_NOTICE =
  'The user must confirm this action, and calling it is what asks them: do not ask beforehand.';
