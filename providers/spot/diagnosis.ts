import type { Diagnosis } from '../kit/diagnosis.ts';

export const diagnosis: Diagnosis<unknown> = {
  whenRefused: 'Check credentials.token (SPOTINST_TOKEN): it may be mistyped, expired or revoked.',
  whenEmpty: 'Check that credentials.accountId (SPOTINST_ACCOUNT) is the account that has your clusters.',
  toWrite: "Saving and rolling need a token whose user may edit the account's resources.",
  // Spot documents no code for this, so its words have to do.
  explain: ({ httpStatus = 0, message }) =>
    [400, 401, 403].includes(httpStatus) && /\baccount(Id)?\b/i.test(message)
      ? `Wrong account: Spot refuses this account for this token (${httpStatus}). Check credentials.accountId (SPOTINST_ACCOUNT), and that the token's user has access to it.`
      : undefined,
};
