import { optional } from '../optional.js';

/** The entries of localStorage whose keys have one prefix. Where it is forbidden, there are none. */
export class LocalEntries {
  constructor(private readonly prefix: string) {}

  keys(): string[] {
    return (optional(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
  }

  get(key: string): string | undefined {
    return optional(() => localStorage.getItem(this.prefix + key)) ?? undefined;
  }

  /** Returns false when there is no room, or no storage. */
  set(key: string, text: string): boolean {
    const isSet = optional(() => {
      localStorage.setItem(this.prefix + key, text);
      return true;
    });
    return isSet ?? false;
  }

  remove(key: string): void {
    optional(() => {
      localStorage.removeItem(this.prefix + key);
    });
  }
}
