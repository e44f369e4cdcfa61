const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/**
 * Return a document id that depends only on these parts. Every browser computes the same id, so two browsers cannot
 * create the same thing twice.
 *
 * The hash is FNV-1a, because a page on plain HTTP has no `crypto.subtle`.
 */
export function idFor(...parts: (string | number)[]): string {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(JSON.stringify(parts))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return hash.toString(16).padStart(16, "0");
}
