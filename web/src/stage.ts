// The window of adapters/web/host.c: an element in the container, with an element for each layer.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';
import { Input, writeEvent } from './input.js';
import { Table } from './table.js';

export const FILLS_PARENT = 'position: absolute; inset: 0; width: 100%; height: 100%';

/** A browser refuses these unless the user has just acted, and that is no failure. */
const refused = (): void => undefined;

export class Stage {
  readonly frame = document.createElement('div');
  readonly layers = new Table<HTMLElement>();
  readonly input: Input;
  wantsLock = false;
  private readonly listening = new AbortController();

  constructor(container: HTMLElement) {
    this.frame.style.cssText =
      'position: relative; width: 100%; height: 100%; overflow: hidden; isolation: isolate; touch-action: none';
    container.tabIndex = Math.max(container.tabIndex, 0);
    container.style.outline = 'none';
    container.append(this.frame);
    const { signal } = this.listening;
    this.input = new Input(container, this.frame, signal);
    this.frame.addEventListener(
      'click',
      () => {
        this.followLock();
      },
      { signal },
    );
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.frame;
  }

  followLock(): void {
    if (this.wantsLock && !this.isLocked) {
      Promise.resolve(this.frame.requestPointerLock()).catch(refused);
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

  dispose(): void {
    this.listening.abort();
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
  heap.setBool(at + windowState.fullscreen, document.fullscreenElement === stage.frame);
  heap.setBool(at + windowState.pointerLocked, stage.isLocked);
}

export interface StageHooks {
  onTitle?: (title: string) => void;
  /** Puts a layer's picture in its element, if a renderer drew it. */
  show(surface: number, element: HTMLElement): void;
}

export function stageImports(
  heap: Heap,
  stage: Stage,
  hooks: StageHooks,
): WebAssembly.ModuleImports {
  function compose(layer: Pointer): void {
    const surface = heap.u32(layer + abi.layer.surface);
    const element = stage.layers.get(surface);
    element.hidden = heap.bool(layer + abi.layer.report + abi.layerReport.empty);
    if (!element.hidden) {
      hooks.show(surface, element);
    }
  }
  return {
    setTitle: (_window: Pointer, title: Pointer) => hooks.onTitle?.(heap.text(title)),
    getState(state: Pointer) {
      writeState(heap, stage, state);
    },
    nextEvent(at: Pointer) {
      const event = stage.input.queue.shift();
      if (event) {
        writeEvent(heap, at, event);
      }
      return event !== undefined;
    },
    setFullscreen(_window: Pointer, fullscreen: number) {
      (fullscreen ? stage.frame.requestFullscreen() : document.exitFullscreen()).catch(refused);
    },
    setPointerLock(_window: Pointer, locked: number) {
      stage.wantsLock = locked !== 0;
      stage.followLock();
    },
    setTextInput: (_window: Pointer, enabled: number) => (stage.input.wantsText = enabled !== 0),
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
    compose: (_self: Pointer, layers: Pointer, count: number, _changed: number, error: Pointer) =>
      heap.attempt(error, () => heap.list(layers, count, abi.layer.SIZE, compose)),
  };
}
