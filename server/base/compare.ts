export const collator = new Intl.Collator('en', { numeric: true });

export const compareCodes = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);

/** Natural order, in which only the same text is equal. */
export const compareTexts = (a: string, b: string): number =>
  a === b ? 0 : collator.compare(a, b) || compareCodes(a, b);
