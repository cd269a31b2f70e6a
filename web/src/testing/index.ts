export { checkService, runConformanceTests } from './services.js';
export { checkRenderer, runRendererContract } from './renderers.js';
export type { ContractOptions, ContractResult } from './renderers.js';
