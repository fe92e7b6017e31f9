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

async function call(method, path, query, body) {
  const token = localStorage.getItem(TOKEN);
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
    throw new Error("The service does not answer. Check that `namesakes serve` is running, and try again.");
  });
  if (response.ok) return response;
  const answer = await response
    .json()
    .catch(() => ({ error: { message: `The service answered ${response.status}.` } }));
  throw Object.assign(new Error(), answer.error);
}

export const get = async (path, query) => (await call("GET", path, query)).json();
export const post = async (path, body) => (await call("POST", path, {}, body)).json();
export const remove = (path) => call("DELETE", path);

export async function download(path, query) {
  const response = await call("GET", path, query);
  save(await response.blob(), decodeURIComponent(response.headers.get("content-disposition").split("''")[1]));
}
