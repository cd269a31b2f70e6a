// One instance of the module, from its imports to its main.
import { audioImports } from '../audio.js';
import { canvasImports } from '../canvas/port.js';
import { Clock } from '../clock.js';
import type { Exports, Pointer } from '../exports.js';
import { fileImports, Files } from '../files.js';
import { RunningGame } from './game.js';
import { Blocks, Heap, messageOf, Unwind } from '../heap.js';
import { imageImports, type DecodedImage } from '../images.js';
import { Log } from '../log.js';
import { decoderImports } from '../decoders/imports.js';
import type { Notices } from '../notices.js';
import type { Options } from '../options.js';
import { physicsImports } from '../physics/port.js';
import { RenderPort } from '../render/port.js';
import { Services } from '../layers/services.js';
import { EngineNeeded, type EngineCache } from '../engine-cache.js';
import { sourceOf, type Site } from './site.js';
import { stageImports, type Stage } from '../stage.js';
import { Saves } from '../storage/saves.js';
import type { SaveStore } from '../storage/store.js';
import { textImports } from '../text/port.js';
import { wasiImports } from '../wasi.js';

/** What outlasts a run that is abandoned. */
export interface Page {
  options: Options;
  site: Site;
  store: SaveStore;
  images: DecodedImage[];
  stage: Stage;
  notices: Notices;
  engineCache: EngineCache;
}

/** Leaves main's stack as it is, for the frames that the page will ask for. */
class LoopBegun extends Unwind {
  constructor(readonly loop: Pointer) {
    super('the loop has begun');
  }
}

export class Run {
  private readonly heap = new Heap();
  private readonly services: Services;
  private readonly disposers: (() => void)[] = [];
  private readonly clock = new Clock();
  private readonly log: Log;
  private game?: RunningGame;

  constructor(private readonly page: Page) {
    this.services = new Services(this.heap, (surface) => page.stage.layers.get(surface));
    this.log = new Log(page.notices);
  }

  /** A page's callback must not throw through C. */
  private guard<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (thrown) {
      this.log.write(`error: ${messageOf(thrown)}`);
      return undefined;
    }
  }

  private createFiles(): Files {
    const { site, store, notices } = this.page;
    const saves = new Saves(store, site.url.pathname, (message) => {
      notices.showError(`error: ${message}`);
      this.game?.announceFailedSave(message);
    });
    return new Files(sourceOf(site), saves, notices);
  }

  private bridgeImports(): WebAssembly.Imports {
    return {
      loop: {
        run(_window: Pointer, loop: Pointer) {
          throw new LoopBegun(loop);
        },
      },
      service: this.services.imports((thrown) => {
        this.log.write(`error: ${messageOf(thrown)}`);
      }),
      bus: {
        hear: (handle: number, message: Pointer) =>
          this.guard(() => this.game?.bus.hear(handle, message)),
      },
      mirror: {
        create: (handle: number, view: Pointer) =>
          this.guard(() => this.game?.mirrors.create(handle, view)) ?? 0n,
        apply: (handle: number, node: bigint, view: Pointer) =>
          this.guard(() => this.game?.mirrors.apply(handle, node, view)),
        attach: (handle: number, node: bigint, parent: bigint) =>
          this.guard(() => this.game?.mirrors.attach(handle, node, parent)),
        detach: (handle: number, node: bigint) =>
          this.guard(() => this.game?.mirrors.detach(handle, node)),
      },
    };
  }

  private imports(): WebAssembly.Imports {
    const { heap } = this;
    const { options, images, stage, engineCache } = this.page;
    const render = new RenderPort(heap, {
      create: (name) => engineCache.get(name).createAdapter(),
    });
    return {
      ...options.imports?.(() => heap.exports.memory),
      ...this.bridgeImports(),
      wasi_snapshot_preview1: wasiImports(
        heap,
        this.clock,
        options.onOutput ?? console.log,
        (line) => {
          this.log.write(line);
        },
      ),
      files: fileImports(heap, this.createFiles()),
      images: imageImports(heap, images),
      decoders: decoderImports(heap),
      text: textImports(heap, true),
      stage: stageImports(heap, stage, {
        onTitle: options.onTitle,
        show: render.show.bind(render),
      }),
      render: render.imports(),
      canvas: canvasImports(heap, engineCache, stage),
      physics: physicsImports(heap, engineCache),
      audio: audioImports(heap, (dispose) => this.disposers.push(dispose)),
    };
  }

  private callMain(): number {
    const { site, options } = this.page;
    const words = ['game', ...site.arguments, ...(options.arguments ?? [])];
    const { heap } = this;
    return heap.exports.seam_page_main(words.length, heap.texts(words, new Blocks(heap)));
  }

  /** Gives the game once its loop has begun, or the status of a program that has ended. */
  async begin(): Promise<RunningGame | number> {
    const { heap, services, log, clock } = this;
    const { site, stage, notices, engineCache } = this.page;
    const instance = await WebAssembly.instantiate(site.module, this.imports());
    heap.exports = instance.exports as unknown as Exports;
    heap.exports._initialize();
    let outcome;
    try {
      outcome = this.callMain();
    } catch (thrown) {
      if (!(thrown instanceof LoopBegun)) {
        this.abandon(thrown);
        throw thrown;
      }
      const parts = { heap, stage, notices, services, engineCache, log, clock };
      outcome = this.game = new RunningGame(parts, thrown.loop);
    }
    log.release();
    return outcome;
  }

  private abandon(reason: unknown): void {
    this.disposers.forEach((dispose) => {
      dispose();
    });
    if (!(reason instanceof EngineNeeded)) {
      this.log.release();
    }
  }
}
