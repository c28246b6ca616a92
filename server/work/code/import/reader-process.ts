import { bounded } from '../bounded.ts';
import { draftsIn, type Upload } from './drafts.ts';

// The child process that `Importer` starts. It ends by itself once the gateway has gone.
process.on('message', (upload: Upload) => {
  const answer = (outcome: unknown): void => void process.send?.(outcome);
  draftsIn(upload).then(bounded).then(answer, answer);
});
