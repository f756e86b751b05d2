/** Requests to our own server. Every failure is an error whose message can be shown as it is. */

import { say, t } from "./i18n.js";

/** @typedef {import("./types.js").ErrorData} ErrorData */
/** @typedef {{headers?: Record<string, string>, signal?: AbortSignal}} Extra */

export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {string} code the server's stable code, or "offline"
   * @param {number} status 0 when no answer came
   */
  constructor(message, code, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * A refusal's reason as a sentence. The server's start in lower case, to suit a terminal.
 * @param {ErrorData} error
 */
export function reasonOf(error) {
  const reason = error.text ? say(error.text) : error.reason;
  return reason.replace(/^[a-z](?=[a-z]*[ ,:])/, (letter) => letter.toUpperCase());
}

/**
 * What to tell the user about something that was thrown.
 * @param {unknown} error
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<any>}
 */
export async function request(url, init) {
  let response;
  try {
    response = await fetch(url, init);
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw new RequestError(
      t("The server cannot be reached. Check your connection and try again."),
      "offline",
      0,
    );
  }
  const data = await response.json().catch(() => null);
  if (response.ok) return data;
  const { status } = response;
  if (data?.error) throw new RequestError(reasonOf(data.error), data.error.code, status);
  throw new RequestError(t("The server could not do that (error {status}).", { status }), "http", status);
}

/**
 * @param {string} url
 * @param {Extra} [extra]
 */
export function getJson(url, extra = {}) {
  return request(url, extra);
}

/**
 * @param {string} url
 * @param {unknown} [body]
 * @param {Extra} [extra]
 */
export function postJson(url, body = {}, extra = {}) {
  const headers = { "Content-Type": "application/json", ...extra.headers };
  return request(url, { ...extra, method: "POST", headers, body: JSON.stringify(body) });
}
