export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The configuration cannot work. The message says where, and what to do. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

/** Runs `step`, and reports its failure as a fault of the configuration. */
export function blamingConfig<Result>(where: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new ConfigError(`${where}: ${messageOf(error)}`);
  }
}
