import type { Diagnosis } from '../kit/diagnosis.ts';

export const diagnosis: Diagnosis<unknown> = {
  whenRefused:
    'Check credentials.tokenId and tokenSecret (CLOUDFLEET_ACCESS_TOKEN_ID and _SECRET), and that the token belongs to organizationId.',
  whenEmpty:
    'Check that credentials.organizationId (CLOUDFLEET_ORGANIZATION_ID) is the organisation that has your clusters.',
  toWrite: 'Saving needs a token with the Administrator role.',
  explain({ failure, httpStatus, message }) {
    // The organisation is part of the sign-in server's address.
    if (failure === 'unauthenticated' && httpStatus === 404)
      return "Wrong organisation: Cloudfleet's sign-in server does not know it (404). Check credentials.organizationId (CLOUDFLEET_ORGANIZATION_ID), and tokenUrl if you set it.";
    if (message.startsWith('The cluster has no Kubernetes endpoint'))
      return 'The cluster has no Kubernetes endpoint yet.';
    if (message.startsWith("The cluster's endpoint"))
      return "The cluster's endpoint is not an https address, so the access token is not sent to it.";
    return message.startsWith("No node carries this fleet's name")
      ? "The nodes' pool labels are not the names of fleets, as Fleetform assumes. Please report this."
      : undefined;
  },
};
