// Records kept in localStorage. Each has a key of its own, so two tabs never write over each other's.

export class LocalStore {
  #prefix;
  // What the browser refused to store. It lasts only as long as the page.
  #unstored = new Map();

  constructor(prefix) {
    this.#prefix = prefix;
  }

  get failing() {
    return this.#unstored.size > 0;
  }

  get(id) {
    try {
      return this.#unstored.get(id) ?? JSON.parse(localStorage.getItem(this.#prefix + id));
    } catch {
      return null;
    }
  }

  all() {
    const ids = new Set([...this.#storedIds(), ...this.#unstored.keys()]);
    return [...ids].map((id) => this.get(id)).filter(Boolean);
  }

  put(id, record) {
    try {
      localStorage.setItem(this.#prefix + id, JSON.stringify(record));
      this.#unstored.delete(id);
    } catch {
      this.#unstored.set(id, record);
    }
  }

  remove(id) {
    this.#unstored.delete(id);
    if (this.#storedIds().includes(id)) localStorage.removeItem(this.#prefix + id);
  }

  #storedIds() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return keys.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}
