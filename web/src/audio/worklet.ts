// Scripts for the audio thread. They are kept as text, so that no bundler has to know of them.

const added = new WeakMap<BaseAudioContext, Map<string, Promise<void>>>();

async function add(context: BaseAudioContext, script: string): Promise<void> {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  try {
    await context.audioWorklet.addModule(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Runs a script once for each context. It fails in a page that is not secure, or that forbids it. */
export function addProcessor(context: BaseAudioContext, script: string): Promise<void> {
  const scripts = added.get(context) ?? new Map<string, Promise<void>>();
  const adding = scripts.get(script) ?? add(context, script);
  added.set(context, scripts.set(script, adding));
  return adding;
}
