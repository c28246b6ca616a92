/** A pool is near its limit from this share of it. */
export const NEAR_LIMIT = 0.8;
