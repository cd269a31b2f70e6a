// Why a layer service was refused, or a layer was not found.
import { SeamError } from '../core/errors.js';

export class ServiceAlreadyRegisteredError extends SeamError {
  override name = 'ServiceAlreadyRegisteredError';

  constructor(
    readonly service: string,
    message: string,
  ) {
    super('duplicate', message);
  }
}

export class ContractVersionError extends SeamError {
  override name = 'ContractVersionError';

  constructor(
    readonly service: string,
    readonly expected: number,
    readonly actual: number,
    message: string,
  ) {
    super('version', message);
  }
}

export class UnknownLayerError extends SeamError {
  override name = 'UnknownLayerError';

  constructor(
    readonly service: string,
    readonly layer: string,
    message: string,
  ) {
    super('notFound', message);
  }
}
