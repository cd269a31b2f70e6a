// One game in both engines, played with the same keys and pointer.
import { startTogether } from 'seam-web';
import { engines } from './engines.js';

const containers = [...document.querySelectorAll<HTMLElement>('.halves > div')];

await startTogether(
  containers.map((container) => ({
    container,
    engines,
    site: 'coins',
    arguments: [`--renderer=${container.id}`],
  })),
);
containers[0].focus();
