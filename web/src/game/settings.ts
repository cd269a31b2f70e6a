// A game's own settings. docs/settings.md has the rules.
import type { Core } from '../core/core.js';
import type { Pointer } from '../exports.js';
import type { Json } from '../fields/define.js';

/** They last from one visit to the next, beside the volumes, the bindings and fullscreen. */
export class Settings {
  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly game: Pointer,
  ) {}

  /** With a fallback, it gives that for a value that is missing or of another type. */
  get(name: string): Json | undefined;
  get(name: string, fallback: number): number;
  get(name: string, fallback: string): string;
  get(name: string, fallback: boolean): boolean;
  get(name: string, fallback?: number | string | boolean): Json | undefined {
    const { c, heap, scratch } = this.core;
    const json = c.settingsGetJson(this.game, scratch.text(name));
    const value = this.core.finish(json ? (JSON.parse(heap.text(json)) as Json) : undefined);
    return fallback === undefined || typeof value === typeof fallback ? value : fallback;
  }

  /** `undefined` removes it. */
  set(name: string, value: Json | undefined): void {
    const { c, scratch } = this.core;
    if (typeof value === 'number') {
      c.settingsSetNumber(this.game, scratch.text(name), value);
    } else {
      const json = value === undefined ? 0 : scratch.text(JSON.stringify(value));
      c.settingsSetJson(this.game, scratch.text(name), json);
    }
    this.core.finish();
    this.save();
  }

  /** Each frame does this. Call it after changing a volume or a binding of a game that is stopped. */
  save(): void {
    this.core.c.settingsSave(this.game);
    this.core.finish();
  }
}
