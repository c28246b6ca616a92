// What `fleetform doctor` needs from a provider. Its report is pasted in public, so every text here is the adapter's
// own words: none may hold anything from the settings or from an answer.
import type { ProviderError } from './errors.ts';

export interface Diagnosis<Settings> {
  /** What to check when the credentials are refused. */
  whenRefused: string;
  /** What to check when they are accepted, and nothing is found. */
  whenEmpty: string;
  /** What a write needs, for a connection that has no `permissions` to ask. */
  toWrite?: string;
  /** The cause of a failure and its cure, where the provider knows more than a status code tells. */
  explain?(error: ProviderError): string | undefined;
  /** For a kind that is not among `offlineKinds`. One that the user added is private, and so are its fields' names. */
  nameOf?(kind: string, settings: Settings): { name: string; isPrivate: boolean };
}

export interface Permission {
  verb: string;
  resource: string;
  /** `partly`: in some of the places where it is needed. `unknown`: the provider would not say. */
  held: 'yes' | 'partly' | 'no' | 'unknown';
  /** What is lost without it, as a sentence. */
  without: string;
  /** A kind cannot be shown at all without it. */
  isEssential?: boolean;
}
