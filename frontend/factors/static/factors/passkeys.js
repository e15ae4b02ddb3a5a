/** Makes or shows a passkey for a form marked `data-passkey`, and sends the result with it. */

import { find, html } from "../js/ui/dom.js";

const ANSWER_PARTS = [
  "clientDataJSON",
  "attestationObject",
  "authenticatorData",
  "signature",
  "userHandle",
];

/** @type {Record<string, string>} */
const TROUBLE_OF_ERROR = {
  AbortError: "cancelled",
  InvalidStateError: "duplicate",
  NotAllowedError: "cancelled",
};

/** @param {string} text Base64, in the alphabet for URLs. */
function toBytes(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (each) => each.charCodeAt(0));
}

/** @param {ArrayBuffer} bytes */
function toText(bytes) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Only recent browsers can read the server's options, or write their answer, as JSON themselves.
 * @param {any} options
 */
function withBytes(options) {
  const named = [
    options.user,
    ...(options.allowCredentials ?? []),
    ...(options.excludeCredentials ?? []),
  ];
  for (const each of named.filter(Boolean)) each.id = toBytes(each.id);
  return { ...options, challenge: toBytes(options.challenge) };
}

/** @param {any} credential */
function asJson({ id, type, response }) {
  const given = ANSWER_PARTS.filter((name) => response[name]?.byteLength);
  const parts = given.map((name) => [name, toText(response[name])]);
  return JSON.stringify({ id, rawId: id, type, response: Object.fromEntries(parts) });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
function setField(form, name, value) {
  form.querySelector(`[name=${name}]`)?.remove();
  form.append(html("input", { type: "hidden", name, value }));
}

/**
 * The challenge is fetched at the tap, because a session holds only one and may have many tabs.
 * @param {HTMLFormElement} form
 * @returns {Promise<string>} The trouble, or "" if the browser is leaving the page.
 */
async function exchange(form) {
  const address = new URL(form.action);
  address.searchParams.set("challenge", "");
  const reply = await fetch(address).catch(() => null);
  if (!reply || reply.status >= 500) return "away";
  if (reply.status === 429) return "busy";
  if (reply.redirected || !reply.ok) {
    // The page is out of date. Loaded again, it asks for what is missing, and keeps the name.
    const page = new URL(location.href);
    const name = new FormData(form).get("name");
    if (name) page.searchParams.set("name", `${name}`);
    location.assign(page);
    return "";
  }
  const { options, csrf_token: token } = await reply.json();
  const request = { publicKey: withBytes(options) };
  const credential = await (form.dataset.passkey === "create"
    ? navigator.credentials.create(request)
    : navigator.credentials.get(request));
  setField(form, "credential", asJson(credential));
  setField(form, "csrfmiddlewaretoken", token);
  // That box belongs to the password's form, and holds for any way of signing in.
  setField(form, "leave_runs", document.querySelector("[name=leave_runs]:checked") ? "on" : "");
  form.submit();
  return "";
}

/** @param {HTMLFormElement} form */
function offer(form) {
  /** @type {"idle" | "asking" | "sent"} */
  let stage = "idle";
  const say = (/** @type {string} */ trouble) => {
    for (const notice of form.querySelectorAll("p")) {
      if (notice.dataset.trouble) notice.hidden = notice.dataset.trouble !== trouble;
    }
  };
  const begin = async (/** @type {Event} */ event) => {
    event.preventDefault();
    // The answer may have been lost, and the server takes the same form twice as once.
    if (stage === "sent") form.submit();
    if (stage !== "idle" || !form.reportValidity()) return;
    stage = "asking";
    say("");
    const trouble = await exchange(form).catch((error) => TROUBLE_OF_ERROR[error.name] ?? "unable");
    say(trouble);
    stage = trouble ? "idle" : "sent";
  };
  find("[data-part=passkey]", form).addEventListener("click", begin);
  form.addEventListener("submit", begin);
  addEventListener("pageshow", () => {
    stage = "idle";
  });
}

const isAble = "PublicKeyCredential" in window && "credentials" in navigator;
const wanted = isAble ? "[data-passkey], [data-with-passkeys]" : "[data-without-passkeys]";
for (const element of document.querySelectorAll(wanted)) element.removeAttribute("hidden");
for (const form of document.querySelectorAll("form")) {
  if (form.dataset.passkey) offer(form);
}
