// The page's listeners on the world's bus.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';
import { Table } from './table.js';
import type { Entity, Fields, Values } from './values.js';

export type Listener = (payload: Fields, entity: Entity | null) => void;

export class Bus {
  private readonly listeners = new Table<Listener>();

  constructor(
    private readonly heap: Heap,
    private readonly bus: Pointer,
    private readonly values: Values,
  ) {}

  /** A name that the game has not defined becomes an event with no payload. */
  private eventOf(name: string): number {
    const { exports } = this.heap;
    return this.heap.borrow(
      (blocks) =>
        exports.seam_bus_find(this.bus, blocks.text(name)) ||
        exports.seam_bus_define(this.bus, blocks.text(name), 0),
    );
  }

  on(name: string, listener: Listener): () => void {
    const handle = this.listeners.add(listener);
    const subscription = this.heap.exports.seam_page_listen(this.bus, this.eventOf(name), handle);
    return () => {
      if (this.listeners.take(handle)) {
        this.heap.exports.seam_bus_off(this.bus, subscription);
      }
    };
  }

  emit(name: string, payload: Fields, entity: Entity | null): void {
    const { exports } = this.heap;
    const event = this.eventOf(name);
    const type = exports.seam_bus_event_type(this.bus, event);
    if (!type && Object.keys(payload).length > 0) {
      throw new Error(`the event "${name}" has no payload`);
    }
    this.heap.borrow((blocks) =>
      exports.seam_bus_emit(
        this.bus,
        event,
        this.values.idOf(entity),
        type && this.values.make(type, payload, blocks),
      ),
    );
  }

  hear(handle: number, message: Pointer): void {
    const { heap, values } = this;
    const type = heap.exports.seam_bus_event_type(this.bus, heap.u32(message + abi.message.event));
    const payload = type ? values.read(type, heap.u32(message + abi.message.payload)) : {};
    this.listeners.get(handle)(payload, values.entityOf(heap.u64(message + abi.message.entity)));
  }

  /** Makes what `on` returned harmless once the bus is gone. */
  forget(): void {
    this.listeners.entries().forEach(([handle]) => this.listeners.take(handle));
  }
}
