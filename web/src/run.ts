// One instance of the module, from its imports to its main.
import { audioImports } from './audio.js';
import { canvasImports } from './canvas/port.js';
import type { Exports, Pointer } from './exports.js';
import { fileImports, Files } from './files.js';
import { RunningGame } from './game.js';
import { Blocks, Heap, messageOf, Unwind } from './heap.js';
import { imageImports, type Picture } from './images.js';
import type { Notices } from './notices.js';
import type { Options } from './options.js';
import { physicsImports } from './physics/port.js';
import { RenderPort } from './render/port.js';
import { Services } from './services.js';
import type { Shelf } from './shelf.js';
import type { Site } from './site.js';
import { stageImports, type Stage } from './stage.js';
import { wasiImports } from './wasi.js';

/** What outlasts a run that is abandoned. */
export interface Page {
  options: Options;
  site: Site;
  pictures: Picture[];
  stage: Stage;
  notices: Notices;
  shelf: Shelf;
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
  private game?: RunningGame;
  /** Kept until the run is sure not to be begun again, which would repeat them. */
  private heldLog: string[] | undefined = [];

  constructor(private readonly page: Page) {
    this.services = new Services(this.heap, page.stage);
  }

  /** A page's callback must not throw through C. */
  private guard<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (thrown) {
      this.page.notices.showError(`error: ${messageOf(thrown)}`);
      return undefined;
    }
  }

  private log(line: string): void {
    if (this.heldLog) {
      this.heldLog.push(line);
    } else {
      this.page.notices.log(line);
    }
  }

  private bridgeImports(): WebAssembly.Imports {
    return {
      loop: {
        run(_window: Pointer, loop: Pointer) {
          throw new LoopBegun(loop);
        },
      },
      service: this.services.imports((work) => {
        this.guard(work);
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
    const { options, site, pictures, stage, shelf } = this.page;
    const render = new RenderPort(heap, shelf);
    return {
      ...options.imports?.(() => heap.exports.memory),
      ...this.bridgeImports(),
      wasi_snapshot_preview1: wasiImports(heap, options.onOutput ?? console.log, (line) => {
        this.log(line);
      }),
      files: fileImports(heap, new Files(site)),
      images: imageImports(heap, pictures),
      stage: stageImports(heap, stage, {
        onTitle: options.onTitle,
        show: (surface, element) => {
          render.show(surface, element);
        },
      }),
      render: render.imports(),
      canvas: canvasImports(heap, shelf, stage),
      physics: physicsImports(heap, shelf),
      audio: audioImports(heap, (dispose) => this.disposers.push(dispose)),
    };
  }

  private callMain(): number {
    const { site, options } = this.page;
    const blocks = new Blocks(this.heap);
    const words = ['game', ...site.arguments, ...(options.arguments ?? [])].map((word) =>
      blocks.text(word),
    );
    return this.heap.exports.seam_page_main(words.length, blocks.pointers(words));
  }

  /** Gives the game once its loop has begun, or the status of a program that has ended. */
  async begin(release: () => void): Promise<RunningGame | number> {
    const { site, stage, notices } = this.page;
    const instance = await WebAssembly.instantiate(site.module, this.imports());
    this.heap.exports = instance.exports as unknown as Exports;
    this.heap.exports._initialize();
    let outcome;
    try {
      outcome = this.callMain();
    } catch (thrown) {
      if (!(thrown instanceof LoopBegun)) {
        this.disposers.forEach((dispose) => {
          dispose();
        });
        throw thrown;
      }
      outcome = this.game = new RunningGame(
        { heap: this.heap, stage, notices, services: this.services, release },
        thrown.loop,
      );
    }
    this.heldLog?.forEach((line) => {
      notices.log(line);
    });
    this.heldLog = undefined;
    return outcome;
  }
}
