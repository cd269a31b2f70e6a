// The contract suite of render adapters, which is the one that the adapters in C pass.
import { Clock } from '../clock.js';
import { Core } from '../core/core.js';
import { logToConsole } from '../core/diagnostics.js';
import { SeamError } from '../core/errors.js';
import { loadFont } from '../core/module.js';
import { shared, unpack } from '../core/packed.js';
import { EngineCache } from '../engine-cache.js';
import type { Pointer } from '../exports.js';
import { fileImports, Files } from '../files.js';
import { adaptersOf, findPageEngine, type Engine } from '../game/engines.js';
import { createMemoryFolder } from '../game/saves.js';
import * as abi from '../generated/abi.js';
import { messageOf } from '../heap.js';
import { Progress } from '../progress.js';
import { RenderPort } from '../render/port.js';
import { wasiImports } from '../wasi.js';

export interface ContractOptions {
  /** Runs only the cases whose names start so, as "shadow." does. */
  prefix?: string;
}

export interface ContractResult {
  /** Such as "view.depth". */
  name: string;
  /** A case is skipped only when the adapter does not claim a capability that it needs. */
  outcome: 'passed' | 'failed' | 'skipped';
  /** The first thing that was wrong, the capability that is lacking, or "". */
  detail: string;
  /** The first thing that the adapter threw in the case. */
  thrown?: unknown;
}

/** What library/suites/suites.c exports besides the adapters. */
interface Suites {
  checkRenderer(adapter: Pointer, prefix: Pointer): void;
}

const OUTCOMES = ['passed', 'failed', 'skipped'] as const;

const loadSuites = shared(async () =>
  WebAssembly.compile(await unpack(import('../generated/suites.wasm.js'))),
);

class Run {
  readonly results: ContractResult[] = [];
  private readonly core = new Core(logToConsole);
  private readonly thrown: unknown[] = [];

  constructor(
    private readonly renderer: Engine<'renderer'>,
    private readonly engines: EngineCache,
  ) {}

  /** C is not told of what a `free` or `dispose` throws, so that is added here. */
  private report(_user: Pointer, at: Pointer): void {
    const { heap } = this.core;
    const layout = abi.contractResult;
    const name = heap.text(heap.u32(at + layout.name));
    const outcome = OUTCOMES[heap.u32(at + layout.outcome)];
    const detail = heap.text(heap.u32(at + layout.detail));
    const thrown = this.thrown.splice(0);
    this.results.push(
      thrown.length > 0
        ? { name, outcome: 'failed', detail: messageOf(thrown[0]), thrown: thrown[0] }
        : { name, outcome, detail },
    );
  }

  private imports(font: Uint8Array): WebAssembly.Imports {
    const { heap } = this.core;
    const adapters = adaptersOf(this.renderer, this.engines, (thrown) => this.thrown.push(thrown));
    // The font of the labels is the one file that the suite reads.
    const files = { path: '/', get: () => font, set: () => undefined, ask: () => undefined };
    return {
      wasi_snapshot_preview1: wasiImports(heap, new Clock(), console.log, console.warn),
      files: fileImports(heap, new Files(files, createMemoryFolder())),
      render: new RenderPort(heap, adapters).imports(),
      suite: { report: this.report.bind(this) },
    };
  }

  async check(prefix: string): Promise<void> {
    const { core, engines } = this;
    const loading = engines.names.map((name) => engines.load(name));
    const [module, font] = await Promise.all([loadSuites(), loadFont(), ...loading]);
    await core.start(module, this.imports(font));
    const suites = core.c as unknown as Suites;
    suites.checkRenderer(this.renderer.adapter(core), core.scratch.text(prefix));
  }
}

/** Runs each case on a fresh adapter, and gives all the results. It needs no game and no container. */
export async function checkRenderer(
  renderer: Engine<'renderer'>,
  { prefix = '' }: ContractOptions = {},
): Promise<ContractResult[]> {
  const needsPage = findPageEngine(renderer.loaders);
  if (needsPage && typeof document === 'undefined') {
    throw new SeamError('unavailable', `${needsPage}() needs WebGL 2, so check it in a browser`);
  }
  const engines = new EngineCache(renderer.loaders, new Progress(() => undefined));
  const run = new Run(renderer, engines);
  try {
    await run.check(prefix);
  } finally {
    engines.dispose();
  }
  if (run.results.length === 0) {
    throw new SeamError('notFound', `no case has a name that starts with "${prefix}"`);
  }
  return run.results;
}

/** As `checkRenderer`, but it throws if any case fails or none passes, and names each that failed. */
export async function runRendererContract(
  renderer: Engine<'renderer'>,
  options?: ContractOptions,
): Promise<ContractResult[]> {
  const results = await checkRenderer(renderer, options);
  const failed = results.filter(({ outcome }) => outcome === 'failed');
  if (failed.length > 0) {
    const lines = failed.map(({ name, detail }) => `\n  ${name}: ${detail}`);
    throw new Error(
      `the renderer fails ${failed.length} of the contract's ${results.length} cases:${lines.join('')}`,
      { cause: failed.find((result) => 'thrown' in result)?.thrown },
    );
  }
  if (!results.some(({ outcome }) => outcome === 'passed')) {
    throw new Error(`every case was skipped, since the renderer lacks ${results[0].detail}`);
  }
  return results;
}
