export const DOLLARS = { name: 'A price list', date: '2026-08-06', currency: 'USD', estimate: false };
export const EUROS = { ...DOLLARS, currency: 'EUR' };

export const offer = (overrides) => ({
  region: 'north',
  capacity: 'on-demand',
  confirmed: true,
  hourly: undefined,
  source: DOLLARS,
  ...overrides,
});

export const machine = (overrides) => ({
  cloud: 'aws',
  family: 'm5',
  line: 'm#',
  architecture: 'amd64',
  category: 'general',
  vcpus: 2,
  memoryGiB: 8,
  gpus: 0,
  metal: false,
  ...overrides,
});
