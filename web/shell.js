// Shows the page whose address follows the #. A worker makes it, so that a search freezes nothing.

/** @type {(id: string) => string} */
const embedded = (id) => document.getElementById(id).textContent;
const source = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
const root = document.documentElement;
/** @type {Worker | undefined} */
let worker;

/** @returns {void} */
function visit() {
  // Only a new worker can drop the page that is being made.
  if (!worker || root.ariaBusy) {
    worker?.terminate();
    worker = new Worker(source);
    worker.onmessage = ({ data, target }) => target === worker && arrive(data);
    worker.onerror = ({ message }) => document.body.prepend(message);
    worker.postMessage(embedded("module"));
  }
  root.ariaBusy = "true";
  worker.postMessage(location.hash.slice(1).replace("%23board", "") || "/");
}

/**
 * @param {string} reply A document, or another address.
 * @returns {void}
 */
function arrive(reply) {
  root.ariaBusy = null;
  if (reply.startsWith("/")) {
    location.replace(`#${reply}`);
    return;
  }
  const page = new DOMParser().parseFromString(reply, "text/html");
  for (const link of page.querySelectorAll("a[href]")) link.setAttribute("href", `#${link.getAttribute("href")}`);
  document.title = page.title;
  document.getElementById("style").textContent ||= page.querySelector("style").textContent;
  document.body.replaceWith(page.body);
  const board = /(#|%23)board$/.test(location.hash) && document.getElementById("board");
  if (board) {
    board.scrollIntoView();
    board.focus({ preventScroll: true });
  } else {
    scrollTo(0, 0);
  }
}

addEventListener("hashchange", visit);
addEventListener("submit", (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  location.hash = `${event.target.getAttribute("action")}?${new URLSearchParams(new FormData(event.target))}`;
});
visit();
