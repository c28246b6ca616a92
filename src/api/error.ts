import type { Problem } from '#core/api/writes.ts';
import { isObject } from '#core/json.ts';

/** Every failure of a call to the gateway, including one that never got an answer (status 0). */
export class ApiError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.name = 'ApiError';
    this.problem = problem;
  }

  static of(status: number, code: string, title: string, detail: string): ApiError {
    return new ApiError({ type: 'about:blank', status, code, title, detail });
  }

  static unreachable(url: string): ApiError {
    return ApiError.of(0, 'unreachable', 'No answer', `The gateway at ${url} did not answer.`);
  }

  /** A proxy in front of the gateway may answer with HTML, or with nothing. */
  static async from(response: Response): Promise<ApiError> {
    const body: unknown = await response.json().catch(() => undefined);
    if (isObject(body) && typeof body.code === 'string') return new ApiError(body as unknown as Problem);
    return ApiError.of(
      response.status,
      response.status === 401 ? 'unauthenticated' : 'unexpected-answer',
      'Unexpected answer',
      `The gateway, or a proxy in front of it, answered with status ${response.status}.`,
    );
  }
}

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.problem.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
