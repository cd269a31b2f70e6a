// Timers, which count game time.
import type { EventKey } from '../events/event.js';
import * as abi from '../generated/abi.js';
import type { Entity } from './entity.js';
import type { World } from './world.js';

export interface TimerOptions {
  /** It ends with this entity, and its event is about it. */
  entity?: Entity;
}

/** A saved game holds a timer's event, but cannot hold a function. */
export type TimerAction = (() => void) | EventKey;

export interface Timer {
  /** Game seconds until it next fires; null once it has ended. */
  readonly remaining: number | null;
  /** Gives whether it was running. */
  cancel(): boolean;
}

export function startTimer(
  world: World,
  seconds: number,
  action: TimerAction,
  { entity, repeats }: TimerOptions & { repeats: boolean },
): Timer {
  const { core, at } = world;
  const { heap, callbacks } = core;
  const event = typeof action === 'function' ? 0 : world.events.find(action).id;
  const desc = core.scratch.take(abi.timerDesc.SIZE);
  world.entities.write(desc + abi.timerDesc.entity, entity);
  heap.view.setFloat64(desc + abi.timerDesc.seconds, seconds, true);
  heap.setBool(desc + abi.timerDesc.repeats, repeats);
  heap.setU32(desc + abi.timerDesc.event, event);
  const handle =
    typeof action === 'function'
      ? callbacks.add(() => {
          action();
        })
      : 0;
  if (handle) {
    heap.setBool(desc + abi.timerDesc.outlastsLoads, repeats && !entity);
    core.writeCallback(desc + abi.timerDesc.callback, abi.ON_TIMER);
    heap.setU32(desc + abi.timerDesc.user, handle);
  }
  const [low, high] = heap.words(core.c.timerStart(at, desc), 2);
  const timer = {
    get remaining() {
      const left = core.c.timerRemaining(at, low, high);
      return left < 0 ? null : left;
    },
    cancel: () => core.finish(core.c.timerCancel(at, low, high) !== 0),
  };
  if (handle) {
    callbacks.removeOnce(handle, () => timer.remaining === null);
  }
  return core.finish(timer);
}
