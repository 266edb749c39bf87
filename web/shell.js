// Shows the page whose address follows the #. A worker makes it, so that a search freezes nothing.
// As on a server, a link or a form enters the history only when its page has arrived.

const UNSUPPORTED =
  "This file needs WebAssembly, which this browser lacks or has turned off. Use a recent browser, " +
  "or the command “stripwise explore”, which serves the same pages without it.";

// The worker

const workerScript = new Blob([embedded("bindings"), embedded("worker")], { type: "text/javascript" });
const workerSource = URL.createObjectURL(workerScript);
/** @type {Worker | undefined} */
let worker;
/** Whether the worker has a request that it has not answered. */
let isBusy = false;

/**
 * @param {string} id
 * @returns {string} The text that the file holds under this id.
 */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? "";
}

/**
 * @param {boolean} busy
 * @returns {void}
 */
function setBusy(busy) {
  isBusy = busy;
  document.documentElement.ariaBusy = busy ? "true" : null;
}

/** @returns {Worker} */
function startWorker() {
  const started = new Worker(workerSource);
  started.postMessage({ kind: "start", module: embedded("module") });
  return started;
}

/** @returns {void} */
function stopWorker() {
  if (!worker) return;
  worker.onmessage = null;
  worker.onerror = null;
  worker.terminate();
  worker = undefined;
}

/**
 * Sends a request to the worker. It takes the place of an unanswered one, whose promise never settles.
 * @param {WorkerRequest} request
 * @returns {Promise<WorkerReply>}
 */
async function ask(request) {
  // A worker that is searching reads no messages, so it can only be replaced.
  if (isBusy) stopWorker();
  try {
    worker ??= startWorker();
  } catch {
    return { kind: "unsupported" };
  }
  const asked = worker;
  setBusy(true);
  /** @type {WorkerReply} */
  const reply = await new Promise((resolve) => {
    asked.onmessage = (event) => resolve(event.data);
    asked.onerror = () => resolve({ kind: "unsupported" });
    asked.postMessage(request);
  });
  setBusy(false);
  // A failure may have left the module's memory in any state.
  if (reply.kind === "failure") stopWorker();
  return reply;
}

/**
 * @param {string} address
 * @returns {Promise<PageReply | undefined>} Its page. If there is none, the user has been told why.
 */
async function makePage(address) {
  const reply = await ask({ kind: "page", address });
  switch (reply.kind) {
    case "page":
      return reply;
    case "unsupported":
      showFailure(UNSUPPORTED);
      return undefined;
    case "failure":
      showFailure(`The page could not be made (${reply.message}). Try the command “stripwise explore”.`);
      return undefined;
  }
}

// The window

/**
 * @param {string} sentence
 * @returns {void}
 */
function showFailure(sentence) {
  const failure = document.getElementById("failure") ?? document.createElement("p");
  failure.id = "failure";
  failure.role = "alert";
  failure.textContent = sentence;
  document.body.prepend(failure);
}

/**
 * Puts a page in the window, scrolled to the element that its address names, or else to its top.
 * @param {PageReply} page
 * @returns {void}
 */
function show({ address, html }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const link of page.querySelectorAll("a[href^='/']")) {
    link.setAttribute("href", `#${link.getAttribute("href")}`);
  }
  document.title = page.title;
  // Every page has the same style sheet.
  const style = document.getElementById("style");
  if (style) style.textContent ||= page.querySelector("style")?.textContent ?? "";
  document.body.replaceWith(page.body);

  const [, fragment] = address.split("#");
  const target = fragment ? document.getElementById(fragment) : null;
  if (target) {
    target.scrollIntoView();
    document.getElementById("board")?.focus({ preventScroll: true });
  } else {
    scrollTo(0, 0);
  }
  dispatchEvent(new PageTransitionEvent("pageshow"));
}

// The history. Each entry's state is a key, under which its scroll position is stored.

/**
 * The key of the entry whose page is in the window.
 * @type {string | undefined}
 */
let shownKey;

/** @returns {string} */
function newKey() {
  return `stripwise.scroll.${Math.random()}`;
}

/** @returns {string} The address in the address bar. Some programs escape its second #. */
function presentAddress() {
  return location.hash.slice(1).replace(/%23(board|move)$/, "#$1") || "/";
}

/** @returns {void} */
function saveScroll() {
  try {
    if (shownKey) sessionStorage.setItem(shownKey, String(scrollY));
  } catch {
    // Without storage, a page that is gone back to opens as a new one does.
  }
}

/**
 * @param {string} key
 * @returns {void}
 */
function restoreScroll(key) {
  let saved = null;
  try {
    saved = sessionStorage.getItem(key);
  } catch {
    // Nothing has been saved either.
  }
  if (saved === null) return;
  // Parts that are out of view have only a guessed height until they are laid out.
  if (Number(saved) > 0) document.body.classList.add("laid-out");
  scrollTo(0, Number(saved));
}

/**
 * Goes to an address that a link or a form has given, even if it is the present one.
 * @param {string} address
 * @returns {Promise<void>}
 */
async function follow(address) {
  const page = await makePage(address);
  if (!page) return;
  saveScroll();
  shownKey = newKey();
  const url = new URL(`#${page.address}`, location.href);
  if (url.href === location.href) {
    history.replaceState(shownKey, "", url);
  } else {
    history.pushState(shownKey, "", url);
  }
  show(page);
}

/**
 * Shows the history's present entry: at the start, after Back, Forward or a reload, or for a typed address.
 * @returns {Promise<void>}
 */
async function showPresentEntry() {
  const page = await makePage(presentAddress());
  if (!page) return;
  saveScroll();
  const key = typeof history.state === "string" ? history.state : newKey();
  shownKey = key;
  history.replaceState(key, "", `#${page.address}`);
  show(page);
  restoreScroll(key);
}

addEventListener("click", (event) => {
  // With a key held down, the browser opens the link elsewhere.
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = event.target instanceof Element ? event.target.closest("a[href^='#/']") : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  follow(link.hash.slice(1));
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.hasAttribute("action")) return;
  event.preventDefault();
  const parameters = new URLSearchParams();
  for (const [name, value] of new FormData(form)) parameters.append(name, String(value));
  follow(`${form.getAttribute("action")}?${parameters}`);
});

addEventListener("popstate", showPresentEntry);
addEventListener("pagehide", saveScroll);
addEventListener("pageshow", (event) => {
  // The back-forward cache has kept this window, perhaps with a request that is no longer wanted.
  if (event.persisted && isBusy) showPresentEntry();
});

// The browser would scroll before the page is there.
history.scrollRestoration = "manual";
showPresentEntry();
