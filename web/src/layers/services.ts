// Layer services that are written in the page.
import { readError, SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { Blocks, messageOf, type Heap } from '../heap.js';
import { Table } from '../table.js';
import { createLooseElement } from './element.js';
import { ContractVersionError, ServiceAlreadyRegisteredError } from './errors.js';

/** Raised whenever the rules for a service change. */
export const LAYER_CONTRACT_VERSION: number = abi.LAYER_CONTRACT_VERSION;

export interface LayerDescription {
  name: string;
  /** Its z-index. The 3D scene is at 10, and the HUD at 100. */
  order: number;
  /** A screen layer lets the pointer through, but to children with `pointer-events: auto`. */
  space?: 'screen' | 'world';
}

export interface LayerSize {
  width: number;
  height: number;
  pixelWidth: number;
  pixelHeight: number;
}

/** What a service says of a layer that it has drawn, for the stats. */
export interface LayerReport {
  /** While it is false, nobody reads the counts. */
  readonly wantsStats: boolean;
  entities: number;
  drawCalls: number;
}

/** A method that throws has failed. */
export interface LayerService {
  name: string;
  /** The LAYER_CONTRACT_VERSION that it was written for. Another is refused. */
  contractVersion?: number;
  layers: LayerDescription[];
  /** Gets an element for each layer. `resize` follows. */
  mount(elements: HTMLElement[]): void;
  /** Leaves the elements empty. */
  unmount(): void;
  resize?(size: LayerSize): void;
  /** For each layer in each frame, back to front. */
  draw?(layer: number, report: LayerReport): void;
}

interface LiveService {
  service: LayerService;
  blocks: Blocks;
  surfaces: bigint[];
  elements: HTMLElement[];
  /** While the conformance suite has it, it draws on elements that are in no page. */
  violations?: string[];
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function* faultsOfLayer(layer: unknown, index: number): Generator<string> {
  const { name, order, space = 'screen' } = isObject(layer) ? layer : {};
  if (typeof name !== 'string') {
    yield `layer ${index} has no name`;
  }
  if (!Number.isFinite(order)) {
    yield `layer ${index} has no order`;
  }
  if (space !== 'screen' && space !== 'world') {
    yield `the space of layer ${index} is neither "screen" nor "world"`;
  }
}

/** What only a script can get wrong, and C would not see: it gets a whole table whatever is missing. */
function* faultsOfShape(service: unknown): Generator<string> {
  const members = isObject(service) ? service : {};
  if (typeof members.name !== 'string') {
    yield 'it has no name';
  }
  for (const method of ['mount', 'unmount']) {
    if (typeof members[method] !== 'function') {
      yield `it lacks ${method}`;
    }
  }
  if (!Array.isArray(members.layers)) {
    yield 'it has no layers';
    return;
  }
  for (const [index, layer] of members.layers.entries()) {
    yield* faultsOfLayer(layer, index);
  }
}

function refusalOf({ name, contractVersion = 0 }: LayerService, cause: SeamError): SeamError {
  const message = `the service "${name}" was refused: ${cause.message}`;
  switch (cause.code) {
    case 'duplicate':
      return new ServiceAlreadyRegisteredError(name, message);
    case 'version':
      return new ContractVersionError(name, LAYER_CONTRACT_VERSION, contractVersion, message);
    default:
      return new SeamError(cause.code, message);
  }
}

export class Services {
  private readonly live = new Table<LiveService>();
  isInPage = true;
  private readonly report = { wantsStats: false, entities: 0, drawCalls: 0 };

  constructor(
    private readonly heap: Heap,
    readonly elementOf: (surface: number) => HTMLElement,
    /** Runs each of a service's methods. */
    private readonly callOut: (work: () => void) => void = (work) => {
      work();
    },
  ) {}

  /** Makes a seam_layer_service, whose `self` is the handle. */
  private describe(service: LayerService, violations?: string[]): [number, Pointer] {
    const { heap } = this;
    const blocks = new Blocks(heap);
    const handle = this.live.add({ service, blocks, surfaces: [], elements: [], violations });
    const layers = blocks.take(service.layers.length * abi.layerDesc.SIZE);
    service.layers.forEach(({ name, order, space }, index) => {
      const layer = layers + index * abi.layerDesc.SIZE;
      heap.setU32(layer + abi.layerDesc.name, blocks.text(name));
      heap.setU32(layer + abi.layerDesc.order, order);
      heap.setU32(
        layer + abi.layerDesc.space,
        space === 'world' ? abi.LAYER_WORLD : abi.LAYER_SCREEN,
      );
    });
    const table = blocks.take(abi.layerService.SIZE);
    heap.exports.seam_page_fill_service(table);
    heap.setU32(
      table + abi.layerService.version,
      service.contractVersion ?? LAYER_CONTRACT_VERSION,
    );
    heap.setU32(table + abi.layerService.name, blocks.text(service.name));
    heap.setU32(table + abi.layerService.layers, layers);
    heap.setU32(table + abi.layerService.layerCount, service.layers.length);
    heap.setU32(table + abi.layerService.self, handle);
    return [handle, table];
  }

  register(manager: Pointer, service: LayerService): () => void {
    const { exports } = this.heap;
    const faults = [...faultsOfShape(service)];
    if (faults.length > 0) {
      throw new SeamError(
        'argument',
        `the service "${service.name}" was refused: ${faults.join('; ')}`,
      );
    }
    const [handle, table] = this.describe(service);
    if (!exports.seam_layers_register(manager, table)) {
      this.live.take(handle)?.blocks.free();
      throw refusalOf(service, readError(this.heap, exports.seam_layers_error(manager)));
    }
    return () => {
      if (this.live.find(handle)) {
        exports.seam_layers_unregister(manager, this.heap.u32(table + abi.layerService.name));
        this.live.take(handle)?.blocks.free();
      }
    };
  }

  check(service: LayerService): string[] {
    const violations = [...faultsOfShape(service)];
    if (violations.length > 0) {
      return violations;
    }
    const [handle, table] = this.describe(service, violations);
    this.heap.exports.seam_page_check_service(table);
    this.live.take(handle)?.blocks.free();
    return violations;
  }

  /** Makes what `register` returned harmless once the game is gone. */
  forget(): void {
    this.live.entries().forEach(([handle]) => this.live.take(handle));
  }

  private mount(entry: LiveService, at: Pointer): void {
    const surfaces = this.heap.list(
      at,
      entry.service.layers.length,
      abi.layerSurface.SIZE,
      (each) => this.heap.u64(each),
    );
    entry.elements = surfaces.map((surface) =>
      entry.violations ? createLooseElement() : this.elementOf(Number(surface)),
    );
    entry.service.mount(entry.elements);
    entry.surfaces = surfaces;
  }

  private unmount(entry: LiveService): void {
    entry.surfaces = [];
    try {
      entry.service.unmount();
    } catch (thrown) {
      if (!entry.violations) {
        throw thrown;
      }
      entry.violations.push(`unmount failed: ${messageOf(thrown)}`);
    }
    if (entry.elements.some((element) => element.hasChildNodes())) {
      entry.violations?.push('unmount left something in an element');
    }
  }

  private draw(entry: LiveService, layer: number, report: Pointer): void {
    const said = this.report;
    said.wantsStats = this.heap.bool(report + abi.layerReport.wantsStats);
    said.entities = said.drawCalls = 0;
    entry.service.draw?.(layer, said);
    // In no page, it would be the engine that showed the surface, on which nothing was drawn.
    this.heap.setBool(report + abi.layerReport.empty, !this.isInPage && !entry.violations);
    if (said.wantsStats) {
      this.heap.setU32(report + abi.layerReport.entities, said.entities);
      this.heap.setU32(report + abi.layerReport.drawCalls, said.drawCalls);
      this.heap.setU32(
        report + abi.layerReport.domNodes,
        entry.elements[layer].querySelectorAll('*').length,
      );
    }
  }

  sizeAt(at: Pointer): LayerSize {
    const { heap } = this;
    const { width, height, pixelWidth, pixelHeight } = abi.layerSize;
    return {
      width: heap.f32(at + width),
      height: heap.f32(at + height),
      pixelWidth: heap.u32(at + pixelWidth),
      pixelHeight: heap.u32(at + pixelHeight),
    };
  }

  /** `onFailure` hears of an `unmount` that threw, which the engine cannot be told. */
  imports(onFailure: (thrown: unknown) => void): WebAssembly.ModuleImports {
    const { heap, live } = this;
    const attempt = (error: Pointer, work: () => void): number =>
      heap.attempt(error, () => {
        this.callOut(work);
      });
    return {
      mount: (handle: number, surfaces: Pointer, error: Pointer) =>
        attempt(error, () => {
          this.mount(live.get(handle), surfaces);
        }),
      unmount: (handle: number) => {
        try {
          this.callOut(() => {
            this.unmount(live.get(handle));
          });
        } catch (thrown) {
          onFailure(thrown);
        }
      },
      resize: (handle: number, size: Pointer, error: Pointer) =>
        attempt(error, () => live.get(handle).service.resize?.(this.sizeAt(size))),
      draw: (handle: number, layer: number, report: Pointer, error: Pointer) =>
        attempt(error, () => {
          this.draw(live.get(handle), layer, report);
        }),
      getSurface(handle: number, name: Pointer) {
        const { service, surfaces } = live.get(handle);
        const index = service.layers.findIndex((layer) => layer.name === heap.text(name));
        return (index >= 0 ? surfaces.at(index) : undefined) ?? 0n;
      },
      violate: (handle: number, violation: Pointer) =>
        live.get(handle).violations?.push(heap.text(violation)),
    };
  }
}
