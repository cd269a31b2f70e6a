// The page's listeners on the world's bus.
import { closestMatch } from 'leven';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { Table } from '../table.js';
import type { EntityName, Fields, SiteValues } from './values.js';

/** `event` is the name of the one that was heard. */
export type SiteListener = (payload: Fields, entity: EntityName | null, event: string) => void;

const WILDCARD = '*';

export class Bus {
  private readonly listeners = new Table<{ name: string; listener: SiteListener }>();

  constructor(
    private readonly heap: Heap,
    private readonly bus: Pointer,
    private readonly values: SiteValues,
  ) {}

  /** 0 when the game has no such event. */
  find(name: string): number {
    return this.heap.borrow((blocks) =>
      this.heap.exports.seam_bus_find(this.bus, blocks.text(name)),
    );
  }

  private nameOf(event: number): string {
    return this.heap.text(this.heap.exports.seam_bus_event_name(this.bus, event));
  }

  private describeUnknown(name: string): string {
    const length = this.heap.exports.seam_bus_event_count(this.bus);
    const names = Array.from({ length }, (_, index) => this.nameOf(index + 1));
    const meant = closestMatch(name, names, { maxDistance: 3 });
    return `the game has no event "${name}"${meant ? `; did you mean "${meant}"?` : ''}`;
  }

  /**
   * An unknown name is watched for among all events. Defining it here would keep the game from
   * defining it later with a payload.
   */
  on(name: string, listener: SiteListener): () => void {
    const event = name === WILDCARD ? 0 : this.find(name);
    if (!event && name !== WILDCARD) {
      console.warn(`warning: ${this.describeUnknown(name)}`);
    }
    const handle = this.listeners.add({ name, listener });
    const subscription = this.heap.exports.seam_page_listen(this.bus, event, handle);
    return () => {
      if (this.listeners.take(handle)) {
        this.heap.exports.seam_bus_off(this.bus, subscription);
      }
    };
  }

  /**
   * A name that the game lacks is the page's own event, with no payload, only if the page listens
   * for it too. Any other is taken to be misspelt, and gives 0.
   */
  private defineOwn(name: string, hasPayload: boolean): number {
    if (name === WILDCARD) {
      throw new Error(`"${WILDCARD}" can be listened to, but not emitted`);
    }
    if (hasPayload) {
      throw new Error(this.describeUnknown(name));
    }
    if (!this.listeners.entries().some(([, each]) => each.name === name)) {
      console.warn(`warning: ${this.describeUnknown(name)}`);
      return 0;
    }
    const event = this.heap.borrow((blocks) =>
      this.heap.exports.seam_bus_define(this.bus, blocks.text(name), 0),
    );
    if (!event) {
      throw new Error(`the event "${name}" cannot be defined`);
    }
    return event;
  }

  /** Leaves out, with a warning, the fields that belong to other events with the same struct. */
  private ownFields(event: number, payload: Fields): Fields {
    const { exports } = this.heap;
    const own = this.values.namesOf(exports.seam_bus_event_fields(this.bus, event));
    const shared = this.values.namesOf(exports.seam_bus_event_type(this.bus, event));
    const strays = shared.filter((name) => name in payload && !own.includes(name));
    for (const name of strays) {
      console.warn(`warning: the event "${this.nameOf(event)}" does not use the field "${name}"`);
    }
    return Object.fromEntries(Object.entries(payload).filter(([name]) => !strays.includes(name)));
  }

  emit(name: string, payload: Fields, entity: EntityName | null): void {
    const { exports } = this.heap;
    const hasPayload = Object.keys(payload).length > 0;
    const event = this.find(name) || this.defineOwn(name, hasPayload);
    if (!event) {
      return;
    }
    const type = exports.seam_bus_event_fields(this.bus, event);
    if (!type && hasPayload) {
      throw new Error(`the event "${name}" has no payload`);
    }
    this.heap.borrow((blocks) =>
      exports.seam_bus_emit(
        this.bus,
        event,
        this.values.idOf(entity),
        type && this.values.make(type, this.ownFields(event, payload), blocks),
      ),
    );
  }

  hear(handle: number, message: Pointer): void {
    const { heap, values } = this;
    const { name, listener } = this.listeners.get(handle);
    const event = heap.u32(message + abi.message.event);
    const heard = this.nameOf(event);
    if (name === heard || name === WILDCARD) {
      const type = heap.exports.seam_bus_event_fields(this.bus, event);
      const payload = type ? values.read(type, heap.u32(message + abi.message.payload)) : {};
      listener(payload, values.readEntity(message + abi.message.entity), heard);
    }
  }

  /** Makes what `on` returned harmless once the bus is gone. */
  forget(): void {
    this.listeners.entries().forEach(([handle]) => this.listeners.take(handle));
  }
}
