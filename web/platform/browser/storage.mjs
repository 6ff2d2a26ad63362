// The lessons' progress in the browser's storage. A frame uses none, and a browser that refuses it loses only the copy.

// Courses on one host may give different lessons the same id.
const key = () => `loopnest lessons ${location.pathname.replace(/[^/]*$/, '')}`;

export function storedProgress() {
  try {
    return (parent === window && localStorage.getItem(key())) || '';
  } catch {
    return '';
  }
}

/** @param {string} text */
export function storeProgress(text) {
  if (parent !== window) return;
  try {
    if (text) localStorage.setItem(key(), text);
    else localStorage.removeItem(key());
  } catch {
    // The link still holds the progress.
  }
}
