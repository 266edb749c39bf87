/** @type {(s: string, T: number, N: number, X: number) => string} */
function winner(s, T, N, X) {
  // Return "Tina", "Samuel" or "Tie".
  return "Tie";
}
