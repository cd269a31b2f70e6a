import { defineConfig } from 'vite';

export default defineConfig({
  // The site then works in any folder of a server.
  base: './',
  // The engine and the font are each one large script.
  build: { chunkSizeWarningLimit: 1500 },
  plugins: [
    {
      name: 'reload-on-edits-in-public',
      configureServer({ watcher, ws, config }) {
        watcher.on('change', (path) => {
          if (path.replaceAll('\\', '/').startsWith(config.publicDir)) {
            ws.send({ type: 'full-reload' });
          }
        });
      },
    },
  ],
});
