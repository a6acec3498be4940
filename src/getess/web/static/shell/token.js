// The token that allows changes. It arrives in the fragment of a link, which a browser sends to no server.

const KEY = "getess-token";
const IN_LINK = /[#?&]token=([^&\s]+)/;
let remembered = null; // For a browser that refuses storage.

export function token() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return remembered;
  }
}

/** Takes the token, or the whole link with it. Null forgets it. */
export function setToken(text) {
  // Escaped, because a header cannot hold every character that can be pasted.
  remembered = text ? (text.match(IN_LINK)?.[1] ?? text.trim()).replace(/[^!-~]/gu, "?") : null;
  try {
    if (remembered) localStorage.setItem(KEY, remembered);
    else localStorage.removeItem(KEY);
  } catch {
    // Then it lasts as long as the tab.
  }
}

/** Moves a token out of the address bar, so that it gets into no bookmark or copied link. Tells whether there was one. */
export function takeTokenFromUrl() {
  if (!location.hash.startsWith("#token=")) return false;
  setToken(location.hash);
  history.replaceState(null, "", "#/");
  return true;
}
