/** @type {(field: string, R: number) => number | bigint} */
function countWinning(field, R) {
  return 0;
}
