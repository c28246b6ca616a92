export interface GoUrl {
  scheme: string;
  /** With its port, if it has one. */
  host: string;
  path: string;
  query: string;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):(?:\/\/([^/?]*))?)?([^?]*)(?:\?(.*))?$/i;
const AUTHORITY =
  /^(?:[-\w.~!$&'()*+,;=:%@]*@)?((?:\[.*\]|(?:[-\w.~!$&'()*+,;=:<>"]|\P{ASCII})*?)(?::\d*)?)$/u;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;

/** As Go's `url.ParseRequestURI`, which an API server uses. Unlike `URL`, it tidies nothing and knows no fragment. */
export function parseRequestUri(text: string): GoUrl | undefined {
  const [, scheme = '', authority = '', path = '', query = ''] = PARTS.exec(text) ?? [];
  const host = AUTHORITY.exec(authority)?.[1];
  const isRooted = path.startsWith('/');
  const hasBadPort = /:(?!\d*$)[^:\]]*$/.test(host ?? '');
  if (/\p{Cc}/u.test(text) || host === undefined || hasBadPort) return undefined;
  if (isRooted ? BAD_ESCAPE.test(path) : !scheme && text !== '*') return undefined;
  // After a scheme, anything but a rooted path is opaque, as in `mailto:a@example.com`.
  return { scheme: scheme.toLowerCase(), host, path: isRooted || !scheme ? path : '', query };
}
