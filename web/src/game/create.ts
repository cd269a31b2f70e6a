// Making a game: its engines, its instance of the module, and its first scene.
import { audioImports } from '../audio.js';
import { canvasImports } from '../canvas/port.js';
import { Clock } from '../clock.js';
import { Core } from '../core/core.js';
import { logToConsole, type Diagnostic } from '../core/diagnostics.js';
import { loadEngine, loadFont } from '../core/module.js';
import { EngineCache } from '../engine-cache.js';
import type { Pointer } from '../exports.js';
import { fileImports, Files, type SaveFolder } from '../files.js';
import * as abi from '../generated/abi.js';
import { Blocks, messageOf } from '../heap.js';
import { decodeImages, imageImports, type DecodedImage } from '../images.js';
import { createLooseElement } from '../layers/element.js';
import { Services } from '../layers/services.js';
import { decoderImports } from '../decoders/imports.js';
import { prepareMeshDecoders } from '../decoders/meshes.js';
import { physicsImports } from '../physics/port.js';
import { Progress } from '../progress.js';
import { RenderPort } from '../render/port.js';
import { Assets } from '../scenes/assets.js';
import { folderOf } from '../scenes/fetch.js';
import { stageImports } from '../stage.js';
import { Saves } from '../storage/saves.js';
import { SaveStore } from '../storage/store.js';
import { prepareForFonts, textImports } from '../text/port.js';
import { wasiImports } from '../wasi.js';
import { adaptersOf, checkContainer } from './engines.js';
import { Game } from './game.js';
import type { GameOptions } from './options.js';
import { createMemoryFolder } from './saves.js';
import { Screen } from './screen.js';

/** As src/wasm/page_files.c names it. */
const FONT = 'font.ttf';
const USUAL_STEP_RATE = 60;

class Launch {
  private readonly core: Core;
  private readonly screen?: Screen;
  private readonly engines: EngineCache;
  private readonly assets: Assets;
  private readonly services: Services;
  private readonly images: DecodedImage[] = [];
  private readonly disposers: (() => void)[] = [];
  private game?: Game;
  private hasStoredFiles = false;

  constructor(
    private readonly options: GameOptions,
    base: URL,
  ) {
    const { container, renderer, canvas, physics } = options;
    this.screen = container && new Screen(container);
    this.core = new Core((diagnostic) => {
      this.log(diagnostic);
    });
    const loaders = { ...renderer.loaders, ...canvas?.loaders, ...physics?.loaders };
    this.engines = new EngineCache(loaders, new Progress(() => undefined));
    this.assets = this.createAssets(base);
    this.services = this.createServices();
  }

  private log(diagnostic: Diagnostic): void {
    (this.options.log ?? logToConsole)(diagnostic);
    this.screen?.showDiagnostic(diagnostic);
  }

  private createAssets(base: URL): Assets {
    return new Assets({
      base,
      allowNetwork: this.options.allowNetwork ?? false,
      prepare: async (path, bytes) => {
        await prepareMeshDecoders([bytes]);
        if (this.screen) {
          this.images.push(...(await decodeImages(new Map([[path, bytes]]))));
          await prepareForFonts([bytes]);
        }
      },
    });
  }

  private createServices(): Services {
    const loose = new Map<number, HTMLElement>();
    const elementOf = (surface: number): HTMLElement => {
      const element =
        this.screen?.stage.layers.find(surface) ?? loose.get(surface) ?? createLooseElement();
      loose.set(surface, element);
      return element;
    };
    const services = new Services(this.core.heap, elementOf, (work) => {
      this.core.callOut(work);
    });
    services.isInPage = this.screen !== undefined;
    return services;
  }

  private async openSaves(): Promise<SaveFolder> {
    if (!this.screen) {
      return createMemoryFolder();
    }
    return new Saves(await SaveStore.open(), this.assets.path, (message) => {
      this.log({ severity: 'error', code: 'io', message });
      if (!this.core.isStopped) {
        this.game?.emit('saveload.error', { error: message });
      }
    });
  }

  private imports(saves: SaveFolder): WebAssembly.Imports {
    const { core, engines, screen } = this;
    const { heap } = core;
    const render = new RenderPort(
      heap,
      adaptersOf(this.options.renderer, engines, core.keep.bind(core)),
    );
    const write = (message: string): void => {
      this.log({ severity: 'warning', code: 'other', message });
    };
    return {
      wasi_snapshot_preview1: wasiImports(heap, new Clock(), write, write),
      files: fileImports(heap, new Files(this.assets, saves, screen?.notices)),
      images: imageImports(heap, this.images),
      decoders: decoderImports(heap),
      text: textImports(heap, screen !== undefined),
      service: this.services.imports(() => undefined),
      render: render.imports(),
      physics: physicsImports(heap, engines),
      ...(screen && {
        stage: stageImports(heap, screen.stage, { show: render.show.bind(render) }),
        canvas: canvasImports(heap, engines, screen.stage),
        audio: audioImports(heap, (dispose) => this.disposers.push(dispose)),
      }),
    };
  }

  /** A game borrows what its seam_game_desc points to. */
  private describe(): Pointer {
    const { core, options, screen } = this;
    const { c, heap } = core;
    const room = new Blocks(heap);
    const layout = abi.gameDesc;
    const desc = room.take(layout.SIZE);
    heap.setU32(desc + layout.renderer, options.renderer.adapter(core));
    heap.setU32(desc + layout.canvas, options.canvas?.adapter(core) ?? 0);
    heap.setU32(desc + layout.physics, options.physics?.adapter(core) ?? 0);
    heap.setU32(desc + layout.host, screen ? c.webHost() : 0);
    heap.setU32(desc + layout.audio, screen ? c.webAudioAdapter() : 0);
    heap.setU32(desc + layout.textAdapter, c.webTextAdapter());
    heap.setU32(desc + layout.samples, options.samples ?? 0);
    heap.setU64(desc + layout.seed, BigInt(options.seed ?? 0));
    heap.setU32(desc + layout.stepsPerSecond, options.stepsPerSecond ?? USUAL_STEP_RATE);
    heap.setU32(desc + layout.gameId, options.gameId ? room.text(options.gameId) : 0);
    heap.setBool(desc + layout.strict, options.strict ?? false);
    heap.setBool(desc + layout.noArcade, options.arcade === false);
    heap.setBool(desc + layout.noInspectorKey, options.inspectorKey === false);
    c.webImageDecoder(desc + layout.imageDecoder);
    c.webMapDecoders(desc + layout.mapDecoders);
    c.webMeshDecoders(desc + layout.meshDecoders);
    c.pageDescribeFiles(desc + layout.files);
    core.writeContext(desc + layout.context);
    core.writeCallback(desc + layout.resolve, abi.ON_RESOLVE);
    const resolver = core.callbacks.add((_, name) =>
      this.game?.scenes.noteUnknown(heap.text(name)),
    );
    heap.setU32(desc + layout.user, resolver);
    return desc;
  }

  private async startEngine(): Promise<Game> {
    const { core, engines, assets, services, screen } = this;
    const [module, font, saves] = await Promise.all([
      loadEngine(),
      loadFont(),
      this.openSaves(),
      ...engines.names.map((name) => engines.load(name)),
    ]);
    this.hasStoredFiles = saves.paths().length > 0;
    await core.start(module, this.imports(saves));
    assets.set(FONT, font);
    core.c.fontDefaultBytes(core.scratch.take(4));
    assets.set(FONT);
    const at = core.finish(core.c.gameCreate(this.describe(), 0));
    const { stepsPerSecond = USUAL_STEP_RATE } = this.options;
    const release = this.release.bind(this);
    return new Game({ core, at, assets, services, screen, engines, stepsPerSecond, release });
  }

  private release(): void {
    this.disposers.splice(0).forEach((dispose) => {
      dispose();
    });
    this.services.forget();
    this.engines.dispose();
  }

  private async setUp(game: Game): Promise<void> {
    const { components = [], lazyComponents = {}, setup, scene } = this.options;
    game.register(...components);
    game.scenes.registerLazy(lazyComponents);
    await setup?.(game);
    if (scene !== undefined) {
      game.scenes.instantiate(await game.scenes.load(scene));
      await (this.hasStoredFiles && this.prepareSlots(game));
    }
  }

  /** A slot that is damaged must not keep the game from starting. Loading it will say what is wrong. */
  private async prepareSlots({ saves, scenes }: Game): Promise<void> {
    const prepare = async (name: string): Promise<void> => scenes.prepareFor(saves.export(name));
    await Promise.allSettled(saves.list().map(({ name }) => prepare(name)));
  }

  async run(): Promise<Game> {
    const { screen, options } = this;
    try {
      const game = (this.game = await this.startEngine());
      options.renderer.attach?.(game);
      await this.setUp(game);
      if (screen && options.autoplay !== false) {
        game.play();
      }
      return game;
    } catch (thrown) {
      this.game?.shutDown();
      this.release();
      screen?.notices.addToBanner(`error: ${messageOf(thrown)}`);
      screen?.stage.abandon();
      throw thrown;
    } finally {
      screen?.notices.hideProgress();
    }
  }
}

/**
 * Makes a game, and loads its scene with all that the scene names. A failure breaks the promise, and
 * is shown in the container until the next game there.
 */
export async function createGame(options: GameOptions): Promise<Game> {
  if ((options.renderer as GameOptions['renderer'] | undefined)?.role !== 'renderer') {
    throw new TypeError(
      'a game needs a renderer, such as `renderer: three()` or `renderer: mock()`',
    );
  }
  checkContainer(options);
  return new Launch(options, await folderOf(options.assets)).run();
}
