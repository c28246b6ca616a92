import type { BrokenPolicy } from './api/policies.ts';

export const isDenied = (broken: BrokenPolicy[]): boolean => broken.some(({ outcome }) => outcome === 'deny');

export const needsApproval = (broken: BrokenPolicy[]): boolean =>
  broken.some(({ outcome }) => outcome === 'approval');
