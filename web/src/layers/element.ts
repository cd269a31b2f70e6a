/** Where there is no DOM, it keeps a layer's children, so that a service can still be mounted. */
class StandIn {
  readonly style = {};
  childNodes: unknown[] = [];

  append(...children: unknown[]): void {
    this.childNodes.push(...children);
  }

  replaceChildren(...children: unknown[]): void {
    this.childNodes = children;
  }

  hasChildNodes(): boolean {
    return this.childNodes.length > 0;
  }

  querySelectorAll(): unknown[] {
    return this.childNodes;
  }
}

/** For a layer that is in no page. */
export const createLooseElement = (): HTMLElement =>
  typeof document === 'undefined'
    ? (new StandIn() as unknown as HTMLElement)
    : document.createElement('div');
