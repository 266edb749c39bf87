// Comforts that every page works without. The one-file explorer runs this too, and sends a pageshow
// event for each page that it shows. POLICY in frame.rs holds the hash of this file.

/** The key under which a page tells the next one how far down the window its strip was. */
const STRIP_TOP = "stripwise.strip-top";

/**
 * After Back, a browser shows a form as it was left, which may not be the case that the page answers.
 * @returns {void}
 */
function resetForms() {
  for (const form of document.forms) {
    if (form.hasAttribute("action")) form.reset();
  }
}

/**
 * Notes where the strip is, if the click leads to another position of the same game.
 * @param {MouseEvent} event
 * @returns {void}
 */
function noteStrip(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = event.target instanceof Element ? event.target.closest("a[href], button") : null;
  if (!link) return;
  // An earlier click may have left a note for a page that now never comes.
  takeNote();
  const strip = document.querySelector(".strip");
  const staysInGame = link.closest("#board") && !link.closest(".remark, [aria-current]");
  if (!strip || !staysInGame) return;
  try {
    sessionStorage.setItem(STRIP_TOP, String(strip.getBoundingClientRect().top));
  } catch {
    // Without storage, the link's own fragment brings the move into view.
  }
}

/**
 * @returns {string | null} What the last page has noted. It is given out only once.
 */
function takeNote() {
  try {
    const note = sessionStorage.getItem(STRIP_TOP);
    sessionStorage.removeItem(STRIP_TOP);
    return note;
  } catch {
    return null;
  }
}

/**
 * Puts the strip where it was on the last page, and then scrolls only as far as the move needs.
 * @returns {void}
 */
function placeStrip() {
  const note = takeNote();
  const strip = document.querySelector(".strip");
  if (note === null || !(strip instanceof HTMLElement)) return;
  const scroll = scrollY + strip.getBoundingClientRect().top - Number(note);
  // If the words above the strip have become shorter, the window may not scroll up far enough.
  if (scroll < 0) strip.style.marginTop = `${-scroll}px`;
  scrollTo(0, scroll);

  const move = document.getElementById("move");
  const latest = document.getElementById("latest");
  if (move && latest) {
    // The latest moves float over the bottom of the window.
    move.style.scrollMarginTop = "0";
    move.style.scrollMarginBottom = `${latest.offsetHeight}px`;
    move.scrollIntoView({ block: "nearest" });
  }
}

addEventListener("click", noteStrip);
addEventListener("pageshow", resetForms);
addEventListener("pageshow", placeStrip);
