import type { Engine } from '../game/engines.js';
import * as abi from '../generated/abi.js';
import { Blocks } from '../heap.js';
import type { RenderAdapter } from './adapter.js';

/**
 * Makes a `renderer` for `createGame` of an adapter of your own. `create` is called once for a game,
 * and once for each case of the contract suite.
 */
export function defineRenderer(name: string, create: () => RenderAdapter): Engine<'renderer'> {
  return {
    role: 'renderer',
    loaders: {},
    createAdapter: create,
    adapter({ c, heap }) {
      // The tables of all the adapters in scripts differ only in their names.
      const room = new Blocks(heap);
      const table = room.take(abi.renderAdapter.SIZE);
      heap.copy(table, c.threeAdapter(), abi.renderAdapter.SIZE);
      heap.setU32(table + abi.renderAdapter.name, room.text(name));
      return table;
    },
  };
}
