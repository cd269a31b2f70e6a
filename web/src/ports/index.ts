export type * from '../generated/port-types.js';
export type { GameAudio } from './audio.js';
export type { GameCanvas } from './canvas.js';
export type { Handle } from './handles.js';
export type { ControlName, GameInput } from './input.js';
export type { ModelFile } from './model-file.js';
export type { GamePhysics } from './physics.js';
export type { GameRenderer } from './renderer.js';
export type { QuatInput, RgbaInput, RgbInput, Vec2Input, Vec3Input, Vec4Input } from './vectors.js';
