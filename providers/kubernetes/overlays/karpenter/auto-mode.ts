import type { Json } from '#core/json.ts';
import { textAt } from '../../../kit/read.ts';

export const AUTO_MODE = 'eks.amazonaws.com';

/** EKS Auto Mode is Karpenter run by AWS, with a class and labels under its own domain. Its built-in pools show it. */
export const hasAutoMode = (pools: Json[]): boolean =>
  pools.some((pool) => textAt(pool, '/spec/template/spec/nodeClassRef/group') === AUTO_MODE);
