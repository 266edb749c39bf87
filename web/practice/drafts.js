// What a person has typed and chosen, kept across reloads. Where storage is refused, nothing is kept.

/** A change to what the values mean needs a new version here. */
const PREFIX = "stripwise.practice.v1";

/**
 * @param {string} key
 * @returns {string | null}
 */
function read(key) {
  try {
    return localStorage.getItem(`${PREFIX}.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether it was stored.
 */
function write(key, value) {
  try {
    localStorage.setItem(`${PREFIX}.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} game
 * @param {Language} language
 * @returns {string | null}
 */
export function savedDraft(game, language) {
  return read(`draft.${game}.${language}`);
}

/**
 * @param {Submission} draft
 * @returns {boolean} Whether it was stored.
 */
export function saveDraft({ game, language, source }) {
  return write(`draft.${game}.${language}`, source);
}

/**
 * @param {string} game
 * @returns {Language}
 */
export function savedLanguage(game) {
  return read(`language.${game}`) === "javascript" ? "javascript" : "python";
}

/**
 * @param {string} game
 * @param {Language} language
 * @returns {void}
 */
export function saveLanguage(game, language) {
  write(`language.${game}`, language);
}
