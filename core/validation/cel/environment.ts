import { celEnv } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { budgetFunctions } from './budget.ts';
import { cronFunctions } from './cron.ts';
import { listFunctions } from './lists.ts';
import { networkFunctions } from './networks.ts';
import { quantityFunctions } from './quantities.ts';
import { stringFunctions } from './strings.ts';
import { versionFunctions } from './versions.ts';
import { optionalFunctions } from './optionals.ts';

/** CEL's own functions, and those that Kubernetes adds. */
export const environment = celEnv({
  funcs: [
    strings,
    budgetFunctions,
    stringFunctions,
    listFunctions,
    optionalFunctions,
    quantityFunctions,
    networkFunctions,
    versionFunctions,
    cronFunctions,
  ].flat(),
});
