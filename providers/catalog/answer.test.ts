import { expect, it } from 'vitest';
import { ProviderError } from '../kit/errors.ts';
import { answerOf } from './answer.ts';

it("names the provider's failure instead of failing", async () => {
  const refuse = () => Promise.reject(new ProviderError('rate-limited', 'Acme is limiting requests.'));
  expect(await answerOf('Acme', refuse)).toEqual({ provider: 'Acme', failure: 'Acme is limiting requests.' });
});

it('does not wait for a provider that never answers', async () => {
  expect(await answerOf('Acme', () => new Promise(() => {}))).toEqual({
    provider: 'Acme',
    failure: 'Acme did not answer within 3 seconds.',
  });
});
