export function randomKey(): string {
  // Not randomUUID: a gateway on a private network may be served without https.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-');
}
