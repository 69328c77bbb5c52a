// Stands in for the package's `#load`, so that the WebAssembly is fetched and compiled only once.

declare global {
  /** The page compiles it, and sends it to each worker. Both set this before they import the package. */
  var compiledSolver: Promise<WebAssembly.Module>;
}

export function load(): Promise<WebAssembly.Module> {
  return globalThis.compiledSolver;
}
