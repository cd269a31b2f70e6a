// The window of adapters/web/host.c: an element in the container, with an element for each layer.
import type { Pointer } from './exports.js';
import { Focus } from './focus.js';
import * as abi from './generated/abi.js';
import type { Group } from './group.js';
import type { Heap } from './heap.js';
import { Input, writeEvent, type InputEvent } from './input.js';
import { optional } from './optional.js';
import type { ShownLayer } from './render/adapter.js';
import { cut, Pool } from './render/reuse.js';
import { Table } from './table.js';

export const FILLS_PARENT = 'position: absolute; inset: 0; width: 100%; height: 100%';

/** What a start that gave no game left in its container, which the next one there clears away. */
const remains = new WeakMap<HTMLElement, Stage>();

export const stageOfFrame = new WeakMap<Element, Stage>();

export class Stage {
  readonly frame = document.createElement('div');
  readonly layers = new Table<HTMLElement>();
  readonly input: Input;
  readonly focus: Focus;
  /** The input that the game has yet to take. */
  readonly queue: InputEvent[] = [];
  wantsLock = false;
  private readonly listening = new AbortController();

  constructor(
    readonly container: HTMLElement,
    readonly group: Group,
  ) {
    remains.get(container)?.dispose();
    this.frame.style.cssText =
      'position: relative; width: 100%; height: 100%; overflow: hidden; isolation: isolate; touch-action: none';
    container.append(this.frame);
    // Only where it would be flat, since a ratio also widens the column of a grid.
    if (this.frame.clientHeight === 0 && this.frame.clientWidth > 0) {
      this.frame.style.aspectRatio = '16 / 9';
    }
    const { signal } = this.listening;
    group.stages.add(this);
    stageOfFrame.set(this.frame, this);
    this.focus = new Focus(container, signal);
    this.input = new Input(
      container,
      this.frame,
      (event) => {
        group.send(event);
      },
      signal,
    );
    // A press that moves the focus within the group must not release its own button.
    container.addEventListener(
      'focusout',
      ({ relatedTarget }) => {
        if (!(relatedTarget instanceof Node && group.contains(relatedTarget))) {
          group.send({ kind: abi.INPUT_FOCUS_LOST });
        }
      },
      { signal },
    );
    this.frame.addEventListener(
      'click',
      () => {
        this.followLock();
      },
      { signal },
    );
  }

  get isLocked(): boolean {
    return this.group.hasFrame(document.pointerLockElement);
  }

  get isFullscreen(): boolean {
    return this.group.hasFrame(document.fullscreenElement);
  }

  followLock(): void {
    if (this.wantsLock && !this.isLocked) {
      void optional(() => this.frame.requestPointerLock());
    } else if (!this.wantsLock && this.isLocked) {
      document.exitPointerLock();
    }
  }

  addLayer(surface: number, label: string, order: number, takesPointer: boolean): void {
    const element = document.createElement('div');
    element.style.cssText = `${FILLS_PARENT}; z-index: ${order}; pointer-events: ${takesPointer ? 'auto' : 'none'}`;
    element.dataset.layer = label;
    this.layers.set(surface, element);
    this.frame.append(element);
  }

  removeLayer(surface: number): void {
    this.layers.take(surface)?.remove();
  }

  stopListening(): void {
    this.listening.abort();
    this.group.stages.delete(this);
  }

  /** It stays in its container, to show why there is no game. */
  abandon(): void {
    this.stopListening();
    remains.set(this.container, this);
  }

  dispose(): void {
    this.stopListening();
    this.frame.remove();
  }
}

function writeState(heap: Heap, stage: Stage, at: Pointer): void {
  const { windowState } = abi;
  const { clientWidth, clientHeight } = stage.frame;
  heap.setU32(at + windowState.width, clientWidth);
  heap.setU32(at + windowState.height, clientHeight);
  heap.setU32(at + windowState.pixelWidth, Math.round(clientWidth * devicePixelRatio));
  heap.setU32(at + windowState.pixelHeight, Math.round(clientHeight * devicePixelRatio));
  heap.setBool(at + windowState.fullscreen, stage.isFullscreen);
  heap.setBool(at + windowState.pointerLocked, stage.isLocked);
}

export interface StageHooks {
  onTitle?: (title: string) => void;
  /** Puts the image of each layer that a renderer drew in its element. None of them is empty. */
  show(layers: readonly ShownLayer[]): void;
}

/** Ends each frame: hides the empty layers, and has the others shown. */
class Composer {
  private readonly pool = new Pool(() => ({}) as ShownLayer);
  private readonly shown: ShownLayer[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly stage: Stage,
    private readonly hooks: StageHooks,
  ) {}

  private add(at: Pointer): void {
    const { heap, pool } = this;
    const surface = heap.u32(at + abi.layer.surface);
    const element = this.stage.layers.get(surface);
    const isEmpty = heap.bool(at + abi.layer.report + abi.layerReport.empty);
    if (element.hidden !== isEmpty) {
      element.hidden = isEmpty;
    }
    if (!isEmpty) {
      const layer = (this.shown[pool.count] = pool.take());
      // As seam_compositor_target has it.
      layer.target = surface - 1;
      layer.element = element;
      layer.isChanged = !heap.bool(at + abi.layer.report + abi.layerReport.unchanged);
      layer.isScene = heap.u32(at + abi.layer.order) === abi.ORDER_SCENE;
    }
  }

  compose(layers: Pointer, count: number): void {
    this.pool.reset();
    for (let index = 0; index < count; index++) {
      this.add(layers + index * abi.layer.SIZE);
    }
    cut(this.shown, this.pool.count);
    this.hooks.show(this.shown);
  }
}

export function stageImports(
  heap: Heap,
  stage: Stage,
  hooks: StageHooks,
): WebAssembly.ModuleImports {
  const composer = new Composer(heap, stage, hooks);
  return {
    setTitle: (_window: Pointer, title: Pointer) => hooks.onTitle?.(heap.text(title)),
    getState(state: Pointer) {
      writeState(heap, stage, state);
    },
    nextEvent(at: Pointer) {
      const event = stage.queue.shift();
      if (event) {
        writeEvent(heap, at, event);
      }
      return event !== undefined;
    },
    setFullscreen(_window: Pointer, fullscreen: number) {
      void optional(() =>
        fullscreen ? stage.frame.requestFullscreen() : document.exitFullscreen(),
      );
    },
    setPointerLock(_window: Pointer, locked: number) {
      stage.wantsLock = locked !== 0;
      stage.followLock();
    },
    setTextInput(_window: Pointer, enabled: number) {
      stage.input.typing.setEnabled(enabled !== 0);
    },
    addLayer(surface: number, layer: Pointer) {
      stage.addLayer(
        surface,
        heap.text(heap.u32(layer + abi.layer.label)),
        heap.u32(layer + abi.layer.order) | 0,
        heap.u32(layer + abi.layer.space) === abi.LAYER_WORLD,
      );
    },
    removeLayer(surface: number) {
      stage.removeLayer(surface);
    },
    compose(_self: Pointer, layers: Pointer, count: number, _changed: number, error: Pointer) {
      try {
        composer.compose(layers, count);
        return 1;
      } catch (thrown) {
        return heap.fail(error, thrown);
      }
    },
  };
}
