// A game's stack of layers: its own, and those of the services that are added.
import type { Core } from '../core/core.js';
import { readError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { UnknownLayerError } from './errors.js';
import type { LayerDescription, LayerService, LayerSize, Services } from './services.js';
import { readStats, type FrameStats } from './stats.js';

export interface Layer extends Required<LayerDescription> {
  service: string;
}

export class Layers {
  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly at: Pointer,
    private readonly services: Services,
  ) {}

  /** Mounts a service. Gives a function that takes it away again. */
  add(service: LayerService): () => void {
    const { core } = this;
    let remove: () => void;
    try {
      remove = this.services.register(this.at, service);
    } catch (thrown) {
      // The engine has logged what `thrown` says. An exception of the service's own comes first.
      core.takeFailure();
      core.finish();
      throw thrown;
    }
    return core.finish(() => {
      remove();
      core.finish();
    });
  }

  /** Every layer, back to front. */
  list(): Layer[] {
    const { c, heap, scratch } = this.core;
    const count = scratch.take(4);
    const first = c.layersList(this.at, count);
    const layers = heap.list(first, heap.u32(count), abi.layer.SIZE, (at): Layer => ({
      service: heap.text(heap.u32(at + abi.layer.service)),
      name: heap.text(heap.u32(at + abi.layer.name)),
      order: heap.u32(at + abi.layer.order) | 0,
      space: heap.u32(at + abi.layer.space) === abi.LAYER_WORLD ? 'world' : 'screen',
    }));
    return this.core.finish(layers);
  }

  /** It throws an UnknownLayerError for a layer that was not declared. */
  element(service: string, layer: string): HTMLElement {
    const { core } = this;
    const { c, heap, scratch } = core;
    const found = c.layersFind(this.at, scratch.text(service), scratch.text(layer));
    if (!found) {
      core.takeFailure();
      throw new UnknownLayerError(service, layer, readError(heap, c.layersError(this.at)).message);
    }
    return core.finish(this.services.elementOf(heap.u32(found + abi.layer.surface)));
  }

  get size(): LayerSize {
    const size = this.core.scratch.take(abi.layerSize.SIZE);
    this.core.c.layersSize(this.at, size);
    return this.core.finish(this.services.sizeAt(size));
  }

  /** For a game with no container. In a page the layers follow that. */
  resize(pixelWidth: number, pixelHeight: number, pixelRatio = 1): void {
    this.core.c.layersResize(this.at, pixelWidth, pixelHeight, pixelRatio);
    this.core.finish();
  }

  /** Stats are off at first, and then cost nothing. Turning them on or off zeroes them. */
  enableStats(enabled = true): void {
    this.core.c.layersEnableStats(this.at, Number(enabled));
  }

  /** A copy of the figures. */
  stats(): FrameStats {
    return readStats(this.core.heap, this.core.c.layersStats(this.at));
  }
}
