import { useEffect, useState } from 'preact/hooks';

/** A value of the whole page, such as its language. Components that `use` it follow its changes. */
export class Setting<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useSetting<Value>(setting: Setting<Value>): Value {
  const [, setValue] = useState(setting.value);
  useEffect(() => {
    setValue(setting.value);
    return setting.listen(setValue);
  }, [setting]);
  return setting.value;
}
