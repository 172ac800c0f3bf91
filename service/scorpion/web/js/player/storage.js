// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`scorpion.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`scorpion.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
