import { bounded } from '../bounded.ts';
import { draftsIn } from './drafts.ts';

// The child process that `Importer` starts. It ends by itself once the gateway has gone.
process.on('message', (bytes: Uint8Array) => {
  const answer = (outcome: unknown): void => void process.send?.(outcome);
  draftsIn(bytes).then(bounded).then(answer, answer);
});
