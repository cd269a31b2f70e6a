// One game in both engines, played with the same keys.
import { start } from 'seam-web';
import { engines } from './engines.js';

const containers = [...document.querySelectorAll<HTMLElement>('.halves > div')];

function shareKey(event: KeyboardEvent): void {
  if (event.isTrusted) {
    event.stopPropagation();
    containers.forEach((container) =>
      container.dispatchEvent(new KeyboardEvent(event.type, event)),
    );
  }
}

addEventListener('keydown', shareKey, { capture: true });
addEventListener('keyup', shareKey, { capture: true });
await Promise.all(
  containers.map((container) =>
    start({ container, engines, site: 'coins', arguments: [`--renderer=${container.id}`] }),
  ),
);
