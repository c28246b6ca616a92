import pLimit, { type LimitFunction } from 'p-limit';

/** A queue for each connection, so that each waits only for its own provider. */
export function queuesOf(atOnce: number): (connection: string) => LimitFunction {
  const queues = new Map<string, LimitFunction>();
  return (connection) => {
    const queue = queues.get(connection) ?? pLimit(atOnce);
    queues.set(connection, queue);
    return queue;
  };
}
