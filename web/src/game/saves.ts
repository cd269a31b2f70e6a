// Saved games in named slots. docs/saving.md has the rules.
import { SeamError } from '../core/errors.js';
import type { World } from '../ecs/world.js';
import type { Json } from '../fields/define.js';
import type { SaveFolder } from '../files.js';
import * as abi from '../generated/abi.js';

export interface Slot {
  name: string;
  /** Milliseconds since 1970. */
  timestamp: number;
  metadata: Json;
}

/** For a slot that is not there, the engine only warns. */
function requireSlot(name: string, succeeded: number): void {
  if (!succeeded) {
    throw new SeamError('notFound', `there is no saved game "${name}"`);
  }
}

/** These act at once. From a system or a listener, emit `saveload.save` or `saveload.load`. */
export class Slots {
  /** @internal */
  constructor(private readonly world: World) {}

  save(name: string, metadata?: Json): void {
    const { core, at } = this.world;
    const json = metadata === undefined ? 0 : core.scratch.text(JSON.stringify(metadata));
    core.c.slotSave(at, core.scratch.text(name), json);
    core.finish();
  }

  load(name: string): void {
    const { core, at } = this.world;
    requireSlot(name, core.finish(core.c.slotLoad(at, core.scratch.text(name))));
  }

  delete(name: string): void {
    const { core, at } = this.world;
    requireSlot(name, core.finish(core.c.slotDelete(at, core.scratch.text(name))));
  }

  /** A slot's JSON. */
  export(name: string): string {
    const { core, at } = this.world;
    const text = core.takeText((bytes) => core.c.slotExport(at, core.scratch.text(name), bytes));
    requireSlot(name, text.length);
    return text;
  }

  /** Newest first. */
  list(): Slot[] {
    const { core, at } = this.world;
    const { heap } = core;
    const slots: Slot[] = [];
    const handle = core.callbacks.add((_, slot) => {
      const metadata = heap.u32(slot + abi.slotInfo.metadata);
      slots.push({
        name: heap.text(heap.u32(slot + abi.slotInfo.name)),
        timestamp: heap.view.getFloat64(slot + abi.slotInfo.timestamp, true),
        metadata: metadata ? (JSON.parse(heap.text(metadata)) as Json) : null,
      });
    });
    core.c.slotList(at, core.c.pageCallback(abi.ON_VISIT), handle);
    core.callbacks.remove(handle);
    return core.finish(slots);
  }
}

/** For a game with no container, so that one test never finds the saves of another. */
export function createMemoryFolder(): SaveFolder {
  const files = new Map<string, Uint8Array>();
  return {
    paths: () => [...files.keys()],
    read: (path) => files.get(path),
    write: (path, bytes) => files.set(path, bytes),
    remove: (path) => files.delete(path),
  };
}
