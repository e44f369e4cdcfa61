"""All that the page keeps in a browser, as JSON: its `localStorage`, and each of its IndexedDB databases."""

# JSON has no Map, and the page keeps a game's pictures in one.
_READ = """async () => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const stores = {};
    for (const store of database.objectStoreNames) {
      const all = (method) => result(database.transaction(store).objectStore(store)[method]());
      const values = await all("getAll");
      stores[store] = (await all("getAllKeys")).map((key, place) => [key, values[place]]);
    }
    databases.push({ name, version, stores });
  }
  const everything = { localStorage: { ...localStorage }, databases };
  return JSON.stringify(everything, (_, value) => (value instanceof Map ? { $map: [...value] } : value));
}"""
_WRITE = """async (text) => {
  const everything = JSON.parse(text, (_, value) => (value?.$map ? new Map(value.$map) : value));
  Object.assign(localStorage, everything.localStorage);
  for (const { name, version, stores } of everything.databases) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [storeName, entries] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, value] of entries) store.put(value, key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }
}"""


def read_storage(page):
    return page.evaluate(_READ)


def write_storage(page, url, text):
    """Fill a new browser's storage for the page at `url`, before the page has run."""
    page.goto(f"{url}healthz")
    page.evaluate(_WRITE, text)
