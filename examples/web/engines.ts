import type { Engines } from 'seam-web';

/** None is fetched until a game needs it. */
export const engines: Engines = {
  three: () => import('seam-web/three'),
  babylon: () => import('seam-web/babylon'),
  pixi: () => import('seam-web/pixi'),
  rapier: () => import('seam-web/rapier'),
};
