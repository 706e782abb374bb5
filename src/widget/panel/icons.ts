export const ALERT = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 5v5m0 3.4v.1';
export const ARROW_DOWN = 'M12 5v14m-6-6 6 6 6-6';
export const ARROW_UP = 'M12 19V5m-6 6 6-6 6 6';
export const BARRED = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM6 6l12 12';
export const CHECK = 'm5 12.5 4.5 4.5L19 7.5';
export const CLOCK = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4.5V12l3 2';
export const COMPOSE =
  'M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M18 3l3 3-8 8-4 1 1-4z';
export const CROSS = 'M6 6l12 12M18 6 6 18';
export const INFO = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 13v-5m0-3.4v-.1';
export const SHIELD = 'M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zm-3 9 2 2 4-4';
export const SPARK = 'M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9z';
export const SQUARE = 'M7 7h10v10H7z';
