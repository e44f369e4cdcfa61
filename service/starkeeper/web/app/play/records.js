// A table's records, as the things of a desk.

export function asThing({ value: { "@type": _, ...value }, ...record }) {
  return { ...record, value };
}

export async function listRecords(client) {
  const things = [];
  let pageToken;
  do {
    const page = await client.get("tables/{tableId}/records", { pageSize: 500, pageToken });
    things.push(...page.records.map(asThing));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return things;
}

/** A secret is hidden in the very request that stores it, so the log never shows it. */
export function storeRecord(client, kind, { record, ...value }, hidden) {
  return client.call("tables/{tableId}/records", {
    value: { "@type": kind, ...value, ...(hidden && { secrecy: { hidden } }) },
  });
}
