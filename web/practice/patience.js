// A slow run holds up the runs before it in its batch, and one of those may already be wrong. So it is put
// off: the batch ends without it, and if the judge still needs it, it is the first of the next batch.

const LEAST_SECONDS = 0.15;

/**
 * It grows with the batch, so that little of a slow solution's time is wasted.
 * @param {number} batchSeconds What the earlier runs of the batch have taken.
 * @returns {number} The seconds after which a run is put off, unless it is the first.
 */
export function patience(batchSeconds) {
  return Math.max(LEAST_SECONDS, batchSeconds);
}
