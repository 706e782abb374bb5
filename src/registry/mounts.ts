import type { Registration } from './types.js';

/** What one mounted component registers. */
export interface Mount<Value> {
  readonly name: string;
  value: Value;
  /** The value is registered again when this changes, and otherwise only swapped. */
  declaration?: string;
}

interface Registered<Value> {
  mount: Mount<Value>;
  /** Its own copy, so that a registration never reaches a value of another declaration. */
  newest: Mount<Value>;
  registration: Registration;
}

/** Keeps each name registered for the last component to mount with it, of those still mounted. */
export class Mounts<Value> {
  readonly #mounted = new Map<string, Mount<Value>[]>();
  readonly #registered = new Map<string, Registered<Value>>();

  constructor(private readonly register: (name: string, newest: () => Value) => Registration) {}

  /** Returns how to remove it. */
  add(mount: Mount<Value>): () => void {
    this.#register(mount);
    const rivals = this.#mounted.get(mount.name) ?? [];
    rivals.push(mount);
    this.#mounted.set(mount.name, rivals);

    return () => {
      rivals.splice(rivals.indexOf(mount), 1);
      const heir = rivals.at(-1);
      if (!heir) this.#forget(mount.name);
      else if (this.#registered.get(mount.name)?.mount === mount) this.#register(heir);
    };
  }

  update(mount: Mount<Value>, rendered: Mount<Value>): void {
    Object.assign(mount, rendered);
    const registered = this.#registered.get(mount.name);
    if (registered?.mount !== mount) return;
    if (registered.newest.declaration === mount.declaration) registered.newest.value = mount.value;
    else this.#register(mount);
  }

  /** The earlier registration is replaced, not removed, so the name keeps its place in the order. */
  #register(mount: Mount<Value>): void {
    const newest = { ...mount };
    const registration = this.register(mount.name, () => newest.value);
    this.#registered.set(mount.name, { mount, newest, registration });
  }

  #forget(name: string): void {
    this.#registered.get(name)?.registration.unregister();
    this.#registered.delete(name);
    this.#mounted.delete(name);
  }
}
