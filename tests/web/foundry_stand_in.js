// The few globals of Foundry VTT that the example touches. It tries the example's own logic, and says nothing of Foundry's.

/** Flat-topped hexes, where an `even` grid has a whole one in its top left corner. */
class HexagonalGrid {
  constructor({ size, even }) {
    Object.assign(this, { size, even });
  }

  getCenterPoint({ x, y }) {
    const radius = this.size / Math.sqrt(3);
    const column = Math.round((x - radius) / (1.5 * radius));
    const drop = (column % 2 === 0) === this.even ? 0.5 : 0;
    return { x: radius * (1 + 1.5 * column), y: this.size * (Math.round(y / this.size - drop) + drop) };
  }
}

/** In place of a path, give the size that the PNG's header states. */
async function uploadPersistent(_module, _folder, file) {
  const header = new DataView(await file.arrayBuffer());
  return { path: [header.getUint32(16), header.getUint32(20)] };
}

export async function start(settings, load) {
  const [hooks, registered, module, told] = [{}, {}, {}, {}];
  const host = { chat: [], fire: (name, ...words) => hooks[name](...words) };
  for (const name of ["following", "posted", "scrolled"]) host[name] = new Promise((resolve) => (told[name] = resolve));
  host.shared = () => Object.keys(registered).filter((name) => registered[name].scope !== "client");

  const tokens = ["Token.a", "Token.b"].map((uuid) => ({ document: { uuid }, center: `centre of ${uuid}`, visible: true }));
  const [on, realFetch] = [(name, work) => (hooks[name] = work), fetch];
  Object.assign(globalThis, {
    fetch: (address, init) => realFetch(address, init).finally(() => address.includes(":watch") && told.following()),
    Hooks: { on, once: on },
    CONST: { GRID_TYPES: new Proxy({}, { get: (_, name) => name }) },
    Scene: { create: async (scene) => scene },
    ChatMessage: { create: async ({ content }) => (host.chat.push(content), told.posted(content)) },
    ui: { notifications: { error: (message) => (console.error(message), process.exit(1)) } },
    foundry: { grid: { HexagonalGrid }, applications: { apps: { FilePicker: { implementation: { uploadPersistent } } } } },
    canvas: {
      tokens: { placeables: tokens },
      grid: { measurePath: () => ({ distance: 2, spaces: 1 }) },
      interface: { createScrollingText: (...words) => told.scrolled(words) },
    },
    game: {
      user: { name: "Ada", isGM: true, targets: new Set([tokens[1]]) },
      users: { activeGM: { isSelf: true } },
      modules: { get: () => module },
      settings: {
        register: (_, name, setting) => (registered[name] = setting),
        get: (_, name) => settings[name] ?? registered[name].default,
        set: async (_, name, value) => ((settings[name] = value), registered[name].onChange?.(value)),
      },
    },
  });
  await load();
  host.fire("init");
  host.fire("ready");
  return { ...host, api: module.api };
}
