/**
 * Asks the browser for something that a game can do without. It may lack the function, forbid it
 * by a policy, or refuse it until the user acts; then the result is undefined.
 */
export function optional<Result>(ask: () => Result): Result | undefined {
  try {
    const result = ask();
    if (result instanceof Promise) {
      result.catch(() => undefined);
    }
    return result;
  } catch {
    return undefined;
  }
}
