export interface Scale {
  position(value: number): number;
  ticks: number[];
}

/** Sizes and prices each span four orders of magnitude, so both axes are logarithmic. */
export function logScale(
  values: number[],
  base: 2 | 10,
  [start, end]: [number, number],
  mostTicks: number,
): Scale {
  const log = (value: number): number => Math.log(value) / Math.log(base);
  const margin = base === 2 ? 0.4 : 0.15;
  const low = log(Math.min(...values)) - margin;
  const high = log(Math.max(...values)) + margin;
  const powers = Array.from(
    { length: Math.ceil(high) - Math.floor(low) + 1 },
    (_, index) => Math.floor(low) + index,
  );
  const steps = base === 10 && high - low < 3 ? [1, 2, 5] : [1];
  const ticks = powers
    .flatMap((power) => steps.map((step) => Number((step * base ** power).toPrecision(8))))
    .filter((tick) => log(tick) >= low && log(tick) <= high);
  const stride = Math.ceil(ticks.length / Math.max(1, mostTicks));
  return {
    position: (value) => start + ((log(value) - low) / (high - low)) * (end - start),
    ticks: ticks.length > 0 ? ticks.filter((_, index) => index % stride === 0) : values.slice(0, 1),
  };
}
