// A game in TypeScript.
export { createGame } from './game/create.js';
export { defineComponent } from './ecs/component.js';
export { defineSystem } from './ecs/system.js';
export { defineEvent } from './events/event.js';
export { defineRenderer } from './render/define.js';
export { field } from './fields/define.js';
export { SeamError } from './core/errors.js';
export * from './generated/components.js';
export * from './layers/errors.js';
export { LAYER_CONTRACT_VERSION } from './layers/services.js';

export type { Diagnostic, Logger } from './core/diagnostics.js';
export type { ErrorCode, Place } from './core/errors.js';
export type { Column, Columns, NumberArray } from './ecs/columns.js';
export type { AnyComponent, Component, ComponentValue, FieldsOf } from './ecs/component.js';
export type { Entity, Pose } from './ecs/entity.js';
export type { Run } from './ecs/loop.js';
export type { PoolHandle, PoolOptions } from './ecs/pool.js';
export type { Query, QueryOptions } from './ecs/query.js';
export type { Phase, System, SystemDefinition, SystemOptions } from './ecs/system.js';
export type { Timer, TimerOptions } from './ecs/timer.js';
export type { EventKey, GameEvent, Listener, PayloadOf } from './events/event.js';
export type {
  DeepReadonly,
  FieldKind,
  FieldOptions,
  Input,
  Json,
  Quat,
  Rgb,
  Rgba,
  Shape,
  Vec2,
  Vec3,
} from './fields/define.js';
export type { Engine } from './game/engines.js';
export type { Game, SpawnOptions } from './game/game.js';
export type { GameOptions } from './game/options.js';
export type { Slot, Slots } from './game/saves.js';
export type { Settings } from './game/settings.js';
export type { Time } from './game/time.js';
export type { ReadyEvents } from './generated/events.js';
export type { Layer, Layers } from './layers/layers.js';
export type { LayerDescription, LayerReport, LayerService, LayerSize } from './layers/services.js';
export type {
  DrawCost,
  FrameStats,
  LayerStats,
  ServiceStats,
  StatsHistory,
} from './layers/stats.js';
export type * from './ports/index.js';
export type * from './render/adapter.js';
export type * from './scenes/data.js';
export type {
  InstantiateOptions,
  LazyRegistration,
  Registration,
  SceneInstance,
  Scenes,
} from './scenes/scenes.js';
export type { NodeRegistry, RegistryOptions } from './sync/registry.js';
export type { Sync, SyncOptions, SyncView } from './sync/sync.js';

// A site that C or `seam export` has made.
export { start, startTogether } from './site/start.js';
export type { Engines, Options } from './options.js';
export type { SiteListener } from './site/bus.js';
export type { SiteGame } from './site/game.js';
export type { Mirror, MirrorPose, MirrorView } from './site/mirror.js';
export type { EntityName, Fields, Value } from './site/values.js';
