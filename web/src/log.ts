// The game's log. Errors are shown on the page, and the rest goes to the console.
import { SeamError } from './core/errors.js';
import { messageOf } from './heap.js';
import type { Notices } from './notices.js';

const severityOf = (line: string): string | undefined => /\b(note|warning|error): /.exec(line)?.[1];

export class Log {
  /** Lines that may yet be dropped. Those of `main` would be repeated if it were begun again. */
  private held?: string[] = [];

  constructor(private readonly notices: Notices) {}

  write(line: string): void {
    const severity = severityOf(line);
    if (this.held) {
      this.held.push(line);
    } else if (severity === 'error') {
      this.notices.showError(line);
    } else if (severity === 'warning') {
      console.warn(line);
    } else {
      console.info(line);
    }
  }

  /** Writes the lines that were held, and from then on each as it comes. */
  release(): void {
    this.resume(this.held ?? [], undefined);
  }

  private resume(lines: string[], outer: string[] | undefined): void {
    this.held = outer;
    lines.forEach((line) => {
      this.write(line);
    });
  }

  /** For a call from the page's code. If it throws, the errors that it logged are that code's alone. */
  explain<Result>(call: () => Result): Result {
    const outer = this.held;
    let lines: string[] = (this.held = []);
    try {
      return call();
    } catch (thrown) {
      const causes = lines.filter((line) => severityOf(line) === 'error');
      lines = lines.filter((line) => !causes.includes(line));
      const message = [messageOf(thrown), ...causes].join('\n');
      throw causes.length > 0 && !(thrown instanceof SeamError)
        ? new Error(message, { cause: thrown })
        : thrown;
    } finally {
      this.resume(lines, outer);
    }
  }
}
