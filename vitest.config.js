import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["src/node/host.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
