export interface Stall {
  stallMs: number;
  busyMs: number;
}

export function watchStalls(): { take(): Stall };
