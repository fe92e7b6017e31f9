// Calls to the service.
import { save } from "./parts.js";

const TOKEN = "namesakes-token";

export const setToken = (token) => localStorage.setItem(TOKEN, token.replace(/[^!-~]/g, ""));

/** The address that `namesakes serve` prints. The token is taken out of it, and so out of bookmarks and links. */
export function signInFromAddress() {
  const [, token] = location.hash.match(/^#token=(.*)/) ?? [];
  if (!token) return;
  setToken(new URLSearchParams(`token=${token}`).get("token"));
  history.replaceState(null, "", "#/");
}

async function call(method, path, query, body, headers = {}) {
  const token = localStorage.getItem(TOKEN);
  if (token) headers.authorization = `Bearer ${token}`;
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
    throw new Error("The service does not answer. Check that `namesakes serve` is running, and try again.");
  });
  if (response.ok || response.status === 304) return response;
  const answer = await response
    .json()
    .catch(() => ({ error: { message: `The service answered ${response.status}.` } }));
  throw Object.assign(new Error(), answer.error);
}

export const get = async (path, query) => (await call("GET", path, query)).json();
let held = {};

/** The very object of the last call, if the service still has the same. Nothing reaches the browser's disk cache. */
export async function getIfChanged(path) {
  const earlier = held.path === path && held.version && held;
  const response = await call("GET", path, {}, null, earlier ? { "if-none-match": earlier.version } : {});
  if (response.status === 304) return earlier.data;
  held = { path, version: response.headers.get("etag"), data: await response.json() };
  return held.data;
}

/** Spares the next `getIfChanged` a download, if what it holds has the earlier of the two tags. */
export function amend(path, [earlier, later], change) {
  if (held.path === path && held.version === earlier) held = { path, version: later, data: change(held.data) };
}

export const post = async (path, body) => JSON.parse(await (await call("POST", path, {}, body)).text(), exact);
export const remove = (path) => call("DELETE", path);

/** Neo4j's integers have 64 bits, and JavaScript's 53. */
const exact = (key, value, { source } = {}) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && source ? JSON.rawJSON(source) : value;

export async function download(path, query, body) {
  const response = await call(body ? "POST" : "GET", path, query, body);
  save(await response.blob(), decodeURIComponent(response.headers.get("content-disposition").split("''")[1]));
}
