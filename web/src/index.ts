export { start, startTogether } from './start.js';
export type { Game } from './game.js';
export type { Engines, Options } from './options.js';
export type { Listener } from './bus.js';
export type { Entity, Fields, Value } from './values.js';
export type { Mirror, MirrorView, Pose } from './mirror.js';
export type { LayerDescription, LayerService, LayerSize } from './services.js';
