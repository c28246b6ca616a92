import type { Diagnosis } from '../kit/diagnosis.ts';

export const diagnosis: Diagnosis<unknown> = {
  whenRefused:
    'Check credentials.apiKey (CASTAI_API_TOKEN). A key works in one region only, so check url (CASTAI_API_URL) as well.',
  whenEmpty:
    'Check that the key belongs to the right organisation. An enterprise key needs credentials.organizationId (CASTAI_ORGANIZATION_ID).',
  toWrite: 'Saving needs an API key that is not read-only.',
  explain({ httpStatus = 0, message }) {
    if (message.includes("the cluster's cloud credentials"))
      return "CAST AI's own credentials for a cluster's cloud account do not work. The API key is not at fault.";
    return [400, 403].includes(httpStatus) && /organi[sz]ation/i.test(message)
      ? `Wrong organisation: CAST AI refuses it for this key (${httpStatus}). Check credentials.organizationId (CASTAI_ORGANIZATION_ID).`
      : undefined;
  },
};
