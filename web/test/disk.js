// Calls the file functions of a game's C, in tests/web/disk.c.

/** Runs in the tests' page. Gives the file functions of a new game, which draws nothing more. */
async function openDisk(site) {
  const { instantiate } = WebAssembly;
  let exports;
  WebAssembly.instantiate = async (...parts) => {
    const instance = await instantiate(...parts);
    ({ exports } = instance);
    return instance;
  };
  const bytes = () => new Uint8Array(exports.memory.buffer);
  const textAt = (at) => new TextDecoder().decode(bytes().subarray(at, bytes().indexOf(0, at)));
  const given = [];
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'position: relative; height: 300px';
  const imports = () => ({ test: { give: (_user, text) => given.push(textAt(text)) } });
  const game = await window.play({ container, site, imports, arguments: ['--frames=0'] });
  WebAssembly.instantiate = instantiate;

  function put(text) {
    const encoded = new TextEncoder().encode(`${text}\0`);
    const at = exports.malloc(encoded.length);
    bytes().set(encoded, at);
    return [at, encoded.length - 1];
  }
  const call = (name, path, ...rest) => exports[name](put(path)[0], ...rest) !== 0;
  return {
    game,
    write: (path, text) => call('seam_file_write', path, ...put(text), 0),
    remove: (path) => call('seam_file_remove', path),
    exists: (path) => call('seam_path_exists', path),
    read: (path) => (call('disk_read', path) ? given.pop() : null),
    list: (path) => (call('disk_list', path) ? given.splice(0) : null),
    pathOfProgram() {
      const at = exports.malloc(4096);
      return exports.seam_path_of_program(at) ? textAt(at) : null;
    },
  };
}

/** Starts a game in the tests' page, whose file functions are then `window[name]`. */
export const addDisk = (page, name = 'disk', site = 'disk') =>
  page.evaluate(
    `(${openDisk})(${JSON.stringify(site)}).then((made) => void (window.${name} = made))`,
  );

/** Calls one function of `disk`. */
export const callDisk = (page, ...words) =>
  page.evaluate(([name, ...rest]) => window.disk[name](...rest), words);

/** Runs in the page. Keeps every later transaction waiting, as a slow disk would. */
export async function stallDatabase() {
  const database = await new Promise((resolve) => {
    indexedDB.open('seam').onsuccess = ({ target }) => resolve(target.result);
  });
  const store = database.transaction('files', 'readwrite').objectStore('files');
  (function spin() {
    store.get('nothing').onsuccess = spin;
  })();
}
