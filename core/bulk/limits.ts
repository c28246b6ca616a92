// Apart from the schemas, so that the app can know them without loading zod.
export const MOST_ITEMS = 1000;
export const LONGEST_TITLE = 200;
export const LONGEST_PAUSE_SECONDS = 24 * 60 * 60;
