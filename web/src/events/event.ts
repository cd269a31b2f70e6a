// Kinds of event, and the types of their payloads.
import type { Entity } from '../ecs/entity.js';
import type { DeepReadonly, Input, Shape, ValueOf } from '../fields/define.js';
import type { ReadyEvents } from '../generated/events.js';

export interface GameEvent<Payload = unknown> {
  readonly name: string;
  readonly shape: Shape;
  /** Only a type. */
  readonly carries?: Payload;
}

/** An event of your own, or the name of a ready one. */
export type EventKey = GameEvent | keyof ReadyEvents;

export type PayloadOf<Key> = Key extends keyof ReadyEvents
  ? ReadyEvents[Key]
  : Key extends GameEvent<infer Payload>
    ? Payload
    : never;

/** Fields that are left out have their defaults. */
export type PayloadInput<Key> = keyof PayloadOf<Key> extends never
  ? Record<string, never>
  : NoInfer<Input<PayloadOf<Key>>>;

/** `entity` is whom the event is about. The payload may be the emitter's own object. */
export type Listener<Payload> = (
  payload: DeepReadonly<Payload>,
  entity: Entity | null,
  event: string,
) => void;

/** An event of your own. Its payload's fields are given as those of a component are. */
export function defineEvent(name: string): GameEvent<object>;
export function defineEvent<Given extends Shape>(
  name: string,
  shape: Given,
): GameEvent<{ -readonly [Name in keyof Given]: ValueOf<Given[Name]> }>;
export function defineEvent(name: string, shape: Shape = {}): GameEvent {
  return { name, shape };
}
