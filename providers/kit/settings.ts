import { z } from 'zod';

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https address' })
  .refine((address) => !/^[^/]*\/\/[^/]*@/.test(address), 'must not hold a user name or password');

/** The values of variables that only work together: undefined when none is set, an error when only some are. */
export function variablesTogether<Name extends string>(
  environment: NodeJS.ProcessEnv,
  names: readonly Name[],
): Record<Name, string> | undefined {
  const missing = names.filter((name) => !environment[name]);
  if (missing.length === names.length) return undefined;
  if (missing.length > 0) {
    const present = names.filter((name) => !missing.includes(name));
    throw new Error(`Set ${missing.join(' and ')} as well as ${present.join(' and ')}.`);
  }
  return Object.fromEntries(names.map((name) => [name, environment[name]])) as Record<Name, string>;
}

/** The address in an optional variable. */
export function addressIn(environment: NodeJS.ProcessEnv, name: string): string | undefined {
  const address = environment[name] || undefined;
  if (address === undefined || httpUrl.safeParse(address).success) return address;
  throw new Error(`${name} must be an http or https address, with its scheme and without a password.`);
}
