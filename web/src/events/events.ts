// Emitting and listening on the world's bus.
import type { Entity } from '../ecs/entity.js';
import { nameOwner, type World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import type { Type } from '../fields/type.js';
import type { Plain } from '../fields/values.js';
import * as abi from '../generated/abi.js';
import type { EventKey } from './event.js';

export const WILDCARD = '*';

export type AnyListener = (payload: never, entity: Entity | null, event: string) => void;

export interface SubscriptionOptions {
  once?: boolean;
  entity?: Entity;
  /** The seam_system with which it ends. */
  owner?: Pointer;
}

interface Known {
  id: number;
  name: string;
  type?: Type;
  /** Whether each field reads back as it was given. */
  isExact: boolean;
}

const EXACT_KINDS = [
  abi.KIND_BOOL,
  abi.KIND_INT,
  abi.KIND_DOUBLE,
  abi.KIND_ENUM,
  abi.KIND_STRING,
  abi.KIND_ENTITY,
];
const NOTHING: Plain = Object.freeze({});

export class Events {
  readonly bus: Pointer;
  private readonly byKey = new Map<EventKey, Known>();
  private readonly byId: (Known | undefined)[] = [];
  /** A whole payload that is being emitted, and its copy. Listeners get it as it is. */
  private sent = NOTHING;
  private sentAt: Pointer = 0;
  /** While it is set, no listener hears the events whose names start so. */
  muted: string | undefined = undefined;

  constructor(private readonly world: World) {
    this.bus = world.core.c.worldBus(world.at);
  }

  // ---- Naming ----

  withId(id: number): Known {
    return this.byId[id] ?? this.describe(id);
  }

  private describe(id: number): Known {
    const { c, heap } = this.world.core;
    const table = c.busEventFields(this.bus, id);
    const type = table ? this.world.types.get(table) : undefined;
    const isExact = type?.fields.every(({ kind }) => EXACT_KINDS.includes(kind)) ?? true;
    return (this.byId[id] = { id, name: heap.text(c.busEventName(this.bus, id)), type, isExact });
  }

  find(key: EventKey): Known {
    return this.byKey.get(key) ?? this.define(key);
  }

  private define(key: EventKey): Known {
    const { core, tables } = this.world;
    const name = core.scratch.text(typeof key === 'string' ? key : key.name);
    const hasFields = typeof key !== 'string' && Object.keys(key.shape).length > 0;
    const id =
      typeof key === 'string'
        ? core.c.busRequire(this.bus, name)
        : core.c.busDefine(this.bus, name, hasFields ? tables.make(key.name, key.shape).at : 0);
    const known = this.withId(core.finish(id));
    this.byKey.set(key, known);
    return known;
  }

  // ---- Listening ----

  /** `spend` ends a subscription that is for once. The bus would count a muted event as that once. */
  private deliver(listener: AnyListener, message: Pointer, spend?: () => void): void {
    const { entities, values, core } = this.world;
    const { i32 } = core.memory;
    const { name, type } = this.withId(i32[(message + abi.message.event) >> 2]);
    if (this.muted !== undefined && name.startsWith(this.muted)) {
      return;
    }
    spend?.();
    const at = i32[(message + abi.message.payload) >> 2];
    const payload = !type ? NOTHING : at === this.sentAt ? this.sent : values.read(type, at);
    listener(payload as never, entities.read(message + abi.message.entity), name);
  }

  subscribe(
    key: EventKey | typeof WILDCARD,
    listener: AnyListener,
    { once = false, entity, owner = 0 }: SubscriptionOptions = {},
  ): () => void {
    const { core, entities } = this.world;
    const { heap, callbacks } = core;
    if (typeof listener !== 'function') {
      throw new TypeError('a listener must be a function');
    }
    const event = key === WILDCARD ? 0 : this.find(key).id;
    const desc = core.scratch.take(abi.subscriptionDesc.SIZE);
    entities.write(desc + abi.subscriptionDesc.entity, entity);
    const handle = callbacks.add((_, message) => {
      this.deliver(listener, message, once ? end : undefined);
    });
    core.writeCallback(desc + abi.subscriptionDesc.listener, abi.ON_MESSAGE);
    heap.setU32(desc + abi.subscriptionDesc.event, event);
    heap.setU32(desc + abi.subscriptionDesc.user, handle);
    heap.setU32(desc + abi.subscriptionDesc.owner, owner);
    heap.setBool(desc + abi.subscriptionDesc.wildcard, key === WILDCARD);
    const [low, high] = heap.words(core.c.busSubscribe(this.bus, desc), 2);
    callbacks.removeOnce(handle, () => !core.c.busIsSubscribed(this.bus, low, high));
    const end = (): void => {
      if (!core.isStopped) {
        core.c.busOff(this.bus, low, high);
      }
    };
    return core.finish(end);
  }

  // ---- Emitting ----

  private writePayload({ name, type, isExact }: Known, payload: Plain): Pointer {
    const { core, values } = this.world;
    if (!type) {
      for (const field in payload) {
        throw new TypeError(`${name}: there is no field "${field}", as the event has no payload`);
      }
      return 0;
    }
    const at = core.scratch.take(type.size);
    try {
      if (values.fill(type, at, payload, core.scratch) === type.fields.length && isExact) {
        this.sent = payload;
        this.sentAt = at;
      }
    } catch (thrown) {
      throw nameOwner(thrown, name);
    }
    return at;
  }

  /** Gives whether it was emitted. */
  emit(
    way: 'queued' | 'changed' | 'now',
    key: EventKey,
    payload?: object,
    about?: Entity | null,
  ): boolean {
    const { core, entities } = this.world;
    const { bus, sent, sentAt } = this;
    const known = this.find(key);
    const slot = about ? entities.own(about).slot : 0;
    const generation = about ? about.generation : 0;
    const at = this.writePayload(known, (payload ?? NOTHING) as Plain);
    const isEmitted =
      way === 'queued'
        ? core.c.busEmit(bus, known.id, slot, generation, at)
        : way === 'changed'
          ? core.c.busEmitChanged(bus, known.id, slot, generation, at)
          : core.c.busEmitNow(bus, known.id, slot, generation, at);
    this.sent = sent;
    this.sentAt = sentAt;
    return core.finish(isEmitted !== 0);
  }
}
