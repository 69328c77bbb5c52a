/** The result of using the storage of this tab or this browser, unless that is forbidden or full. */
export function stored<T>(access: (storage: Storage) => T, of: "tab" | "browser" = "tab"): T | undefined {
  try {
    return access(of === "tab" ? sessionStorage : localStorage);
  } catch {
    return undefined;
  }
}
