// Vitest runs this, as it would a user's test. ../package/adapter.test.js starts it.
import { defineRenderer } from 'seam-web';
import { runRendererContract } from 'seam-web/testing';
import { expect, test, vi } from 'vitest';
import { Raster } from './raster.js';

// A case draws real pictures, which a busy machine may not finish in Vitest's five seconds.
vi.setConfig({ testTimeout: 60_000 });

test('an adapter passes', async () => {
  const results = await runRendererContract(
    defineRenderer('raster', () => new Raster()),
    { prefix: 'view.depth' },
  );
  expect(results).toContainEqual(expect.objectContaining({ outcome: 'passed' }));
});

test('one that draws nothing fails', async () => {
  const blind = defineRenderer('blind', () =>
    Object.assign(new Raster(), { draw: () => undefined }),
  );
  await expect(runRendererContract(blind, { prefix: 'view.depth' })).rejects.toThrow(
    /fails \d+ of/,
  );
});
