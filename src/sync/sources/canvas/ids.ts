const IDS_PER_SHARD = 10n ** 13n;

/** An id as it stands in an address, for use in a pattern. */
export const ID = String.raw`\d+(?:~\d+)?`;

/** Addresses shorten the id 70000000000042 to `7~42`. */
export function fullId(id: string): string {
  const [, shard, local] = /^(\d+)~(\d+)$/.exec(id) ?? [];
  return shard && local ? String(BigInt(shard) * IDS_PER_SHARD + BigInt(local)) : id;
}
