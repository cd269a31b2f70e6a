// A game's files, which are fetched as they are asked for.
import { SeamError } from '../core/errors.js';
import type { World } from '../ecs/world.js';
import type { FileSource } from '../files.js';
import * as abi from '../generated/abi.js';
import { messageOf } from '../heap.js';
import { fetchBytes } from './fetch.js';

export interface AssetOptions {
  /** The folder that paths start at. It is the engine's root, so a leading slash leads there too. */
  base: URL;
  allowNetwork: boolean;
  /** Is given each file before the engine is. */
  prepare(path: string, bytes: Uint8Array): Promise<void>;
}

/** The kinds of asset that name other files, and how the names of such assets end. */
const ENDINGS = new Map<number, RegExp>([
  [abi.ASSET_MODEL, /\.gl(b|tf)(\?|$)/i],
  [abi.ASSET_ATLAS, /\.json(\?|$)/i],
  [abi.ASSET_MAP, /\.(tm[xj]|ldtk|json)(\?|$)/i],
]);

const kindsByEnding = (location: string): readonly number[] =>
  [...ENDINGS].flatMap(([kind, ending]) => (ending.test(location) ? [kind] : []));

/** Those that name other files, of a set with a bit for each kind. */
export const kindsInMask = (mask: number): readonly number[] =>
  [...ENDINGS.keys()].filter((kind) => mask & (1 << kind));

export class Assets implements FileSource {
  readonly path: string;
  /** Set before the engine first asks for a file. */
  world?: World;
  /** Each of these three is by URL. */
  private readonly files = new Map<string, Uint8Array>();
  private readonly failures = new Map<string, string>();
  private readonly fetching = new Map<string, Promise<void>>();
  /** What the engine has asked for and not been told of, by its own names for them. */
  private readonly awaited = new Map<string, Promise<void>>();
  /** Files whose parts are on their way. A model that was read now would lack its textures. */
  private readonly lacking = new Map<string, Promise<void>>();
  private isListing = false;
  private readonly allowedOrigins = new Set<string>();

  constructor(private readonly options: AssetOptions) {
    this.path = options.base.pathname;
    this.allowedOrigins.add(options.base.origin);
  }

  private urlOf(location: string): URL | undefined {
    const { base } = this.options;
    const path = location.replaceAll('#', '%23').replace(/^\/(?!\/)/, './');
    return URL.canParse(path, base.href) ? new URL(path, base) : undefined;
  }

  private keyOf(location: string): string {
    return this.urlOf(location)?.href ?? location;
  }

  /** The engine's name for a file. One in the game's own folder has a path, which outlasts a move. */
  locationOf(source: string | URL): string {
    const { href } = this.options.base;
    const text = String(source);
    return text.startsWith(href) ? text.slice(href.length) : text;
  }

  /** A URL that the game's own code names may be fetched, and so may what lies beside it. */
  allow(location: string): void {
    this.allowedOrigins.add(this.urlOf(location)?.origin ?? this.options.base.origin);
  }

  get(location: string): Uint8Array | undefined {
    const key = this.keyOf(location);
    return this.lacking.has(key) && !this.isListing ? undefined : this.files.get(key);
  }

  set(location: string, bytes?: Uint8Array): void {
    if (bytes) {
      this.files.set(this.keyOf(location), bytes);
    } else {
      this.files.delete(this.keyOf(location));
    }
  }

  private async download(location: string): Promise<Uint8Array> {
    const url = this.urlOf(location);
    if (!url) {
      throw new Error('that is no path or URL');
    }
    if (
      !this.options.allowNetwork &&
      url.protocol !== 'data:' &&
      !this.allowedOrigins.has(url.origin)
    ) {
      throw new Error(
        `${url.origin} is another origin; \`allowNetwork: true\` lets a scene use it`,
      );
    }
    const bytes = await fetchBytes(url);
    await this.options.prepare(url.pathname, bytes);
    return bytes;
  }

  /** It never fails. The engine is told why when it reads the file, and says whose file that was. */
  refetch(location: string): Promise<void> {
    const key = this.keyOf(location);
    const fetching =
      this.fetching.get(key) ??
      this.download(location)
        .then(
          (bytes) => {
            this.files.set(key, bytes);
            this.failures.delete(key);
          },
          (thrown: unknown) => {
            this.files.delete(key);
            this.failures.set(key, messageOf(thrown));
          },
        )
        .finally(() => this.fetching.delete(key));
    this.fetching.set(key, fetching);
    return fetching;
  }

  /** Without the files that it names. */
  async fetch(location: string): Promise<void> {
    if (!this.files.has(this.keyOf(location))) {
      await this.refetch(location);
    }
  }

  private partsOf(whole: string, kind: number, { core }: World): string[] {
    const { c, heap, scratch, callbacks } = core;
    const locations: string[] = [];
    const desc = scratch.take(abi.assetFileDesc.SIZE);
    const handle = callbacks.add((_, location) => locations.push(heap.text(location)));
    heap.setU32(desc + abi.assetFileDesc.location, scratch.text(whole));
    heap.setU32(desc + abi.assetFileDesc.kind, kind);
    c.pageDescribeFiles(desc + abi.assetFileDesc.files);
    c.webMapDecoders(desc + abi.assetFileDesc.mapDecoders);
    this.isListing = true;
    c.assetFileList(desc, c.pageCallback(abi.ON_VISIT), handle);
    this.isListing = false;
    callbacks.remove(handle);
    return core.finish(locations);
  }

  /** In rounds, since a part may name more, as a map's tileset does its image. */
  private async fetchWithParts(location: string, kinds: readonly number[]): Promise<void> {
    const tried = new Set<string>();
    let wanted = [location];
    while (wanted.length > 0) {
      wanted.forEach((part) => tried.add(part));
      await Promise.all(wanted.map((part) => this.fetch(part)));
      const { world } = this;
      const parts =
        world && !world.core.isStopped
          ? kinds.flatMap((kind) => this.partsOf(location, kind, world))
          : [];
      wanted = parts.filter((part) => !tried.has(part));
    }
  }

  /** Gets a scene and all that it includes, each with `bring`. Gives their locations. */
  async withIncludes(
    location: string,
    bring: (location: string) => Promise<void>,
    found = new Set([location]),
  ): Promise<Set<string>> {
    await bring(location);
    const { world } = this;
    const includes =
      world && !world.core.isStopped ? this.partsOf(location, abi.ASSET_SCENE, world) : [];
    // One past the limit is fetched, so that the engine names the limit.
    const fresh = includes.filter(
      (part) => !found.has(part) && found.size <= abi.MAX_INCLUDES + 1 && found.add(part),
    );
    await Promise.all(fresh.map((part) => this.withIncludes(part, bring, found)));
    return found;
  }

  /** Fetches a file, and all that it names as one of `kinds`. */
  load(location: string, kinds = kindsByEnding(location)): Promise<void> {
    const key = this.keyOf(location);
    if (kinds.length === 0 || (this.files.has(key) && !this.lacking.has(key))) {
      return this.fetch(location);
    }
    const loading =
      this.lacking.get(key) ??
      this.fetchWithParts(location, kinds).finally(() => this.lacking.delete(key));
    this.lacking.set(key, loading);
    return loading;
  }

  /** As `load`, for a file that code has named. */
  async require(location: string): Promise<void> {
    await this.load(location);
    const failure = this.failures.get(this.keyOf(location));
    if (failure !== undefined && !this.get(location)) {
      throw new SeamError('io', `${location}: ${failure}`);
    }
  }

  ask(location: string): string | undefined {
    const failure = this.failures.get(this.keyOf(location));
    if (failure === undefined && !this.awaited.has(location) && !this.isListing) {
      this.awaited.set(location, this.bring(location));
    }
    return this.awaited.has(location) ? undefined : failure;
  }

  private async bring(location: string): Promise<void> {
    await this.load(location).finally(() => this.awaited.delete(location));
    if (this.world && !this.world.core.isStopped) {
      this.world.events.emit('queued', 'asset.changed', { path: location });
    }
  }

  /** Settles when all that the engine has asked for is here, or has failed. */
  async settled(): Promise<void> {
    while (this.awaited.size > 0) {
      await Promise.all(this.awaited.values());
    }
  }
}
