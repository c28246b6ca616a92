/** WarmPools of these names misbehave, so that anyone can see how a fault is handled. */
export const FAULTS = {
  /** An admission webhook refuses every change. */
  refused: 'fault-webhook-refuses',
  /** Its controller writes the status just ahead of each first attempt to save. */
  busy: 'fault-busy-status',
  /** A change is stored, and then the server answers that it timed out. */
  lostReply: 'fault-lost-reply',
};

/** The connection's account may only read here. */
export const READ_ONLY_NAMESPACE = 'payments';
