/** The result of using this tab's storage, unless the browser forbids it or it is full. */
export function stored<T>(access: (storage: Storage) => T): T | undefined {
  try {
    return access(sessionStorage);
  } catch {
    return undefined;
  }
}
