/** Ends a command with a message on standard error. */
export class ExitError extends Error {
  override readonly name = 'ExitError';
  readonly exitCode: 1 | 2;

  constructor(exitCode: 1 | 2, message: string) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const invalidInput = (message: string): ExitError => new ExitError(1, message);
export const wrongUsage = (message: string): ExitError => new ExitError(2, message);
