// A student's work in the browser's storage. A frame uses none, and a browser that refuses it loses only the copy.

/** @param {string} name Courses on one host may give different lessons the same id. */
const key = (name) => `loopnest ${name} ${location.pathname.replace(/[^/]*$/, '')}`;

/** @param {string} name */
export function stored(name) {
  try {
    return (parent === window && localStorage.getItem(key(name))) || '';
  } catch {
    return '';
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function store(name, text) {
  if (parent !== window) return;
  try {
    if (text) localStorage.setItem(key(name), text);
    else localStorage.removeItem(key(name));
  } catch {
    // The link still holds the work.
  }
}
