// The imports of adapters/web/render.c, which pass each call on to a RenderAdapter.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { Table } from '../table.js';
import type { RenderAdapter, ShownLayer } from './adapter.js';
import { checkAdapter, writeCapabilities } from './capabilities.js';
import { FrameReader } from './frame.js';
import {
  readGeometry,
  readMaterial,
  readRows,
  readShader,
  readTexture,
  VertexReader,
} from './resources.js';
import { cut } from './reuse.js';

export interface AdapterSource {
  /** `engine` is the one that C names. */
  create(engine: 'three' | 'babylon'): RenderAdapter;
  /** Is given what an adapter throws. By default C is told its message, where it asks for one. */
  onThrow?: (thrown: unknown) => void;
}

interface Target {
  size: number;
  /** Each target has its own, since its frames are much alike. */
  frames?: FrameReader;
  /** Most of a page's layers are drawn by something else. */
  isDrawn: boolean;
}

/** An adapter, and what reading its arguments takes. */
interface Device {
  adapter: RenderAdapter;
  targets: Table<Target>;
  vertices: Table<VertexReader>;
  shown: ShownLayer[];
}

type Call = (device: Device, id: number, first: number, second: number, third: number) => void;

export class RenderPort {
  private readonly devices = new Table<Device>();
  private inOrder: Device[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly source: AdapterSource,
  ) {}

  /** Gives each adapter those of the page's layers that it has drawn. */
  show(layers: readonly ShownLayer[]): void {
    for (let device = 0; device < this.inOrder.length; device++) {
      const { adapter, targets, shown } = this.inOrder[device];
      let count = 0;
      for (let index = 0; index < layers.length; index++) {
        if (targets.find(layers[index].target)?.isDrawn) {
          shown[count++] = layers[index];
        }
      }
      cut(shown, count);
      try {
        adapter.present?.(shown);
      } catch (thrown) {
        this.source.onThrow?.(thrown);
        throw thrown;
      }
    }
  }

  /** Nothing may be thrown through C. With no `error` to fill, it goes on as if all were well. */
  private fail(thrown: unknown, error: Pointer | undefined): number {
    const { onThrow = error === undefined ? reportError : undefined } = this.source;
    onThrow?.(thrown);
    return error === undefined ? 0 : this.heap.fail(error, thrown);
  }

  /** In C, a function that can fail has a seam_error after the arguments that `call` declares. */
  private guard(call: Call): (...given: number[]) => number {
    return (self, id, first, second, third, fourth) => {
      try {
        call(this.devices.get(self), id, first, second, third);
        return 1;
      } catch (thrown) {
        return this.fail(thrown, [self, id, first, second, third, fourth].at(call.length));
      }
    };
  }

  private resourceCalls(): Record<string, Call> {
    const { heap } = this;
    return {
      setGeometry({ adapter, vertices }, id, at) {
        const data = readGeometry(heap, at);
        vertices.set(id, new VertexReader(data.vertexCount));
        adapter.setGeometry(id, data);
      },
      moveVertices({ adapter, vertices }, id, at) {
        adapter.moveVertices(id, vertices.get(id).read(heap, at));
      },
      freeGeometry({ adapter, vertices }, id) {
        vertices.take(id);
        adapter.freeGeometry(id);
      },
      setMaterial({ adapter }, id, at) {
        adapter.setMaterial(id, readMaterial(heap, at));
      },
      freeMaterial({ adapter }, id) {
        adapter.freeMaterial(id);
      },
      setTexture: ({ adapter }, id, at) => adapter.setTexture?.(id, readTexture(heap, at)),
      updateTexture({ adapter }, id, at, pixels, stride) {
        const area = heap.area(at);
        adapter.updateTexture?.(id, area, readRows(heap, area, pixels, stride), stride);
      },
      freeTexture: ({ adapter }, id) => adapter.freeTexture?.(id),
      setShader: ({ adapter }, id, at) => adapter.setShader?.(id, readShader(heap, at)),
      freeShader: ({ adapter }, id) => adapter.freeShader?.(id),
      setTarget({ adapter, targets }, id, width, height) {
        adapter.setTarget(id, width, height);
        targets.set(id, { size: 4 * width * height, frames: undefined, isDrawn: false });
      },
      freeTarget({ adapter, targets }, id) {
        targets.take(id);
        adapter.freeTarget(id);
      },
    };
  }

  private frameCalls(): Record<string, Call> {
    const { heap } = this;
    return {
      draw({ adapter, targets }, at) {
        const target = targets.get(heap.u32(at + abi.frame.target));
        adapter.draw((target.frames ??= new FrameReader(heap)).read(at));
        target.isDrawn = true;
      },
      composite({ adapter, targets }, id, sources, count) {
        adapter.composite?.(id, [...heap.words(sources, count)]);
        targets.get(id).isDrawn = true;
      },
      readPixels: ({ adapter, targets }, id, pixels) =>
        adapter.readPixels?.(id, heap.bytes(pixels, targets.get(id).size)),
      finish: ({ adapter }) => adapter.finish?.(),
      getCapabilities({ adapter }, at) {
        writeCapabilities(heap, at, adapter);
      },
    };
  }

  private create(engine: Pointer, error: Pointer): number {
    try {
      const adapter = checkAdapter(
        this.source.create(this.heap.text(engine) as 'three' | 'babylon'),
      );
      const device = {
        adapter,
        targets: new Table<Target>(),
        vertices: new Table<VertexReader>(),
        shown: [],
      };
      this.inOrder.push(device);
      return this.devices.add(device);
    } catch (thrown) {
      return this.fail(thrown, error);
    }
  }

  imports(): WebAssembly.ModuleImports {
    const calls = Object.entries({ ...this.resourceCalls(), ...this.frameCalls() });
    const dispose = this.guard(({ adapter }) => adapter.dispose?.());
    return {
      ...Object.fromEntries(calls.map(([name, call]) => [name, this.guard(call)])),
      create: this.create.bind(this),
      destroy: (self: number) => {
        dispose(self);
        const device = this.devices.take(self);
        this.inOrder = this.inOrder.filter((each) => each !== device);
      },
    };
  }
}
