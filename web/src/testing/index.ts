export { checkService, runConformanceTests } from './services.js';
